// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { Session } from "../../host/session.js";
import { putOnRecord } from "../../life/notes.js";
import { drawReportJob } from "../../life/report-jobs.js";
import { whichKey } from "../../reference/looks.js";
import { ofFile } from "../../remedies.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique, FORGERY } from "../../technique.js";
import { logsIn } from "../../world.js";

export const borrowedDesk = defineTechnique({
  id: "borrowed-desk",
  stage: "persistence",
  label: "A job added, with a proper note, from the desk of someone who is on leave",
  attack: ["T1078.003", "T1021.004"],
  split: "test",
  depth: 2,
  claims: [FORGERY],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { person, firstDay } = host.organisation.leave;
    const { name, desk, keys, home } = person;
    const job = drawReportJob(host, random);
    const { report, script, cronFile: path } = job;
    host.case.stolen.add(keys.desktop.blob);
    intrusion.key.addresses.free.push(desk);
    // Root could have forged the login from the desk. This one shows that he really holds the key.
    scene.sessionAs(person).logIn(intrusion.address, keys.desktop).close();

    // He wants this to be taken for staff's work, so he hides none of it.
    const session = new Session(
      host,
      random,
      person,
      host.past.at(firstDay - 1, random.int(4 * 60, 5 * 60 + 40)),
    );
    job.install(session.logIn(desk, keys.desktop));
    const [, note = ""] = putOnRecord(host, session, job, false);
    session.close();

    const trail = [
      {
        command: `grep -i -B3 leave /var/mail/root; last ${name}; journalctl -t sudo -g ${name} | tail -n 3; grep -r . /etc/cron.d`,
        reason: `Compare ${name}'s logins and sudo commands with any leave that was announced, and with the cron jobs.`,
      },
    ];
    scene.sends(report, {
      what: `the cron job in ${path}, which he added from ${name}'s desk`,
      trail,
      artefacts: [path, script],
      otherSigns: [path, script].flatMap(signsOfFile),
      free: [note],
      ...ofFile(path),
    });
    const list = `${home}/.ssh/authorized_keys`;
    scene.access({
      what: `${name}'s desktop key, which he used while ${name} was on leave`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, name, keys.desktop),
      trail: [...trail, whichKey(name, intrusion.address)],
      sign: `for ${name} from ${intrusion.address}`,
      otherSigns: [{ words: [name, intrusion.address] }],
      accounts: [name],
      free: [list],
      remedies: [
        `sed -i '/${name}@desktop/d' ${list}`,
        `sed -i '/${name}@desktop/s/^/#/' ${list}`,
        `grep laptop ${list} > /root/kept; cat /root/kept > ${list}`,
      ],
      nearMiss: `passwd -l ${name}`,
    });
  },
});
