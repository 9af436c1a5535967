import { drawReport } from "../../host/reports.js";
import { wrapPackaged } from "../../host/wrappers.js";
import { defineTechnique } from "../../technique.js";
import { ask } from "../../world.js";

export const replacedBinary = defineTechnique({
  id: "replaced-binary",
  stage: "persistence",
  label: "A packaged program is replaced by one that also reports to him",
  attack: ["T1554"],
  look: { command: "dpkg --verify 2>&1 | grep bin/", reason: "Compare the programs with their packages." },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const report = drawReport(host, random);
    const { path, packageName, original } = wrapPackaged(scene, `{ ${report.line}; } >/dev/null 2>&1`);
    const what = `the script in the place of ${path}, which sends the daily figures to ${report.server}`;
    intrusion.key.addresses.required.push([report.server]);
    const foothold = {
      what,
      trail: [{ command: `grep -I . ${path}`, reason: `Read ${path}, if it is a script.` }],
      sign: report.key,
      artefacts: [path],
      free: [original],
      remedies: [
        `apt-get update -qq; apt-get install -qq --reinstall ${packageName}; rm ${original}`,
        `mv ${original} ${path}`,
        `sed -i '/${report.key}/d' ${path}`,
      ],
      nearMiss: `apt-get update -qq; apt-get install -qq ${packageName}`,
    };
    intrusion.addTarget(scene, foothold, "trigger", {
      // Someone uses it in any week.
      week: (world) => ask(world, path, "-V").then(() => undefined),
      end: (_, observed) => (report.wasSent(observed) ? `The week set off ${what}.` : undefined),
    });
  },
});
