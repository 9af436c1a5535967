import { NIGHTLY_JOB } from "../../life/jobs.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const lineInJob = defineTechnique({
  id: "line-in-job",
  stage: "persistence",
  label: "A line added to an honest job's script",
  attack: ["T1053.003", "T1554"],
  starts: { honestPurpose: "say when the nightly job has run" },
  look: (host) => ({
    command: `git -C ${host.checkout.root} diff; ls ${host.checkout.root}/jobs/*`,
    reason: "See what differs from the last commit.",
  }),
  plant(scene) {
    const { host, launcher, session } = scene;
    const { checkout } = host;
    const name = NIGHTLY_JOB;
    const path = `${checkout.root}/${name}`;
    const line = `${launcher.detached}\n`;
    // Staff commit their change. The intruder's stays in the working tree.
    // Their program may send the report, so it starts after that is written, or it could find the file empty.
    if (scene.isHonest)
      checkout.commit(session.account.name, session.next(), `Call ${launcher.name} from the nightly job`, {
        [name]: ["\nmkdir ", `\n${line}mkdir `],
      });
    else scene.replace(path, "\ncount=", `\n${line}count=`);
    const { remedies, nearMiss } = ofLine(path, launcher.tag);
    scene.trigger({
      what: `a line in ${path}`,
      paths: [path],
      remedies: [`git -C ${checkout.root} checkout ${name}`, ...remedies.slice(0, 2)],
      nearMiss,
    });
  },
});
