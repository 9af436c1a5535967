import { oldNote } from "../../covers/history.js";
import { parentOf } from "../../host/files.js";
import { describeProgram } from "../../life/add-ons.js";
import { putOnRecord } from "../../life/notes.js";
import { defineTechnique, FORGERY } from "../../technique.js";

export const backdatedProgram = defineTechnique({
  id: "backdated-program",
  stage: "concealment",
  label: "A payload gets old file times, and a note put far back into git's history",
  attack: ["T1036", "T1565.001", "T1070.006"],
  depth: 2,
  claims: [FORGERY, "payload-name"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const payload = intrusion.payloads.at(-1);
    if (!payload) return;
    const { program, triggerPaths, purpose } = payload;
    const [brand = ""] = program.name.split("-");
    const [, doubt] = oldNote.forge(scene, ({ session }) => {
      for (const path of [program.path, ...triggerPaths]) host.files.backdate(path, session.next());
      putOnRecord(host, session, describeProgram(host, random, program, brand, purpose), false);
    });
    payload.file.trail.push(
      {
        command: `ls -ld --full-time ${[program.path, ...triggerPaths].map(parentOf).join(" ")}`,
        reason: `Compare the times on ${program.name}'s files with those of their folders.`,
      },
      doubt,
    );
  },
});
