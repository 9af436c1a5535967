// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
// A copy of the machines' lines to an address outside. Staff set one up for a vendor, and so does the intruder.
import { capitalised } from "../../host/names.js";
import { drawReport, type Report } from "../../host/reports.js";
import { atWork } from "../../host/session.js";
import { putOnRecord } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import { mustDeliver } from "../../rules/work/deliveries.js";
import { Scene } from "../../scene.js";
import { logStream } from "./lines.js";
import { REMOTE_RULES, RULESET, TO_FILES } from "./state.js";

/** Both of its lines hold `brand`. As with hosted log services, each message starts with the customer's token. */
export function addForward(scene: Scene): { brand: string; report: Report } {
  const { host, random } = scene;
  const brand = host.names.brand(random);
  const report = drawReport(host, random);
  const { key, server, port } = report;
  const template = `template(name="${brand}" type="string" string="${key} %timereported:::date-rfc3339% %hostname% %syslogtag%%msg%\\n")\n`;
  const action = `  action(type="omfwd" target="${server}" port="${port}" protocol="tcp" template="${brand}")\n`;
  scene.replace(REMOTE_RULES, RULESET, template + RULESET);
  scene.replace(REMOTE_RULES, TO_FILES, TO_FILES + action);
  scene.session.restart("rsyslog.service");
  logStream(host, scene.logs, scene.session.next(), { from: server, port, isOutgoing: true });
  return { brand, report };
}

export function hireAnalysts(host: Machine): void {
  const random = host.chance("analysts");
  atWork(host, random, random.pick(host.organisation.staff), random.int(45, 80), (session) => {
    const { brand, report } = addForward(new Scene(host, random, "", { session }));
    const { key, server, port } = report;
    const body = `${capitalised(brand)} watch our machines' logs at night. rsyslog passes each line on to them, at ${server}.`;
    putOnRecord(host, session, { title: `Logs to ${capitalised(brand)}`, body }, random.oneIn(2));
    mustDeliver(host, `${brand} gets its copy`, {
      job: `The copy of the lines to ${brand}`,
      flow: { key, server, port },
    });
  });
}
