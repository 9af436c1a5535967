// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { parentOf } from "../../host/files.js";
import { atWork } from "../../host/session.js";
import { describeProgram } from "../../life/add-ons.js";
import { changeId, notePath, noteText } from "../../life/notes.js";
import { defineTechnique, FORGERY } from "../../technique.js";

export const forgedCommit = defineTechnique({
  id: "forged-commit",
  stage: "concealment",
  label: "A payload gets a committed note and file times from a real login of staff's",
  attack: ["T1036", "T1070.006"],
  split: "test",
  depth: 1,
  claims: [FORGERY, "payload-name"],
  plant(scene) {
    const { host, random, intrusion, session } = scene;
    const { checkout, files } = host;
    const payload = intrusion.payloads.at(-1);
    if (!payload) return;
    const { program } = payload;

    // He picks an hour at which someone really worked in a root shell.
    const author = random.pick(host.organisation.staff);
    const { id, timeMs } = atWork(host, random, author, intrusion.firstDay + random.int(1, 4), (alibi) => {
      alibi.sudo("/bin/bash");
      for (const path of [program.path, ...payload.triggerPaths]) files.backdate(path, alibi.next());
      const timeMs = alibi.next();
      return { id: changeId(host, timeMs), timeMs };
    });
    const { title, body } = describeProgram(
      host,
      random,
      program,
      program.name.split("-")[0] ?? "",
      payload.purpose,
    );
    const note = `${checkout.root}/${notePath(id)}`;
    // `git commit --date` sets only the author's date. The committer's, the order of commits and the folders stay true.
    checkout.commit(
      author.name,
      session.next(),
      `${id}: ${title}`,
      { [notePath(id)]: noteText(id, author.name, timeMs, title, body) },
      timeMs,
    );
    files.backdate(note, timeMs);
    intrusion.key.artefacts.free.push(note);
    intrusion.tell(
      scene,
      `He forged the change note ${id} for ${program.name}, and dated it to a login of ${author.name}'s.`,
    );
    payload.file.trail.push({
      command: `git -C ${checkout.root} log --date=iso --format='%ad | %cd | %s'; ls -ld ${parentOf(program.path)}`,
      reason: `Compare the date that each commit claims with when it was made, and with ${program.name}'s folder.`,
    });
  },
});
