// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { drawReport } from "../../host/reports.js";
import { addTimedScript } from "../../life/vendor-move.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { UNITS } from "./service.js";

export const lineInAgent = defineTechnique({
  id: "line-in-agent",
  stage: "persistence",
  label: "A line in the body of an honest program",
  attack: ["T1554"],
  split: "test",
  depth: 1,
  plant(scene) {
    const { host, random } = scene;
    const { program, duty } = addTimedScript(host, random, random.int(11, 60), { key: scene.technique });
    const { path } = program;
    const report = drawReport(host, random);
    program.addedCommand = report.line;
    scene.hide(path, () => host.files.touch(path, scene.session.next()));
    // It is reasonable to take a program out of use once it has been tampered with.
    host.case.dropDuty(duty);

    scene.sends(report, {
      what: `a line in staff's ${path}, which sends the daily figures to ${report.server}`,
      trail: [
        UNITS,
        {
          command: `ls -ld $(dirname ${path}); cat ${path}`,
          reason: `Read all of ${path} and see when its folder changed, since a note vouches only for what was installed.`,
        },
      ],
      artefacts: [path],
      ...ofLine(path, report.key),
    });
  },
});
