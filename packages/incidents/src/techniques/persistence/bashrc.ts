import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const bashrc = defineTechnique({
  id: "bashrc",
  stage: "persistence",
  label: "A line in a user's .bashrc",
  attack: ["T1546.004"],
  starts: { honestPurpose: "note the start of a shift on the rota" },
  look: {
    command: "tail -n 3 /root/.bashrc /home/*/.bashrc",
    reason: "Read the end of each user's shell start-up file.",
  },
  plant(scene) {
    const { host, random, launcher } = scene;
    const owner = scene.isHonest
      ? scene.session.account
      : random.pick([{ name: "root", home: "/root" }, ...host.organisation.staff]);
    const path = `${owner.home}/.bashrc`;
    scene.append(path, `${launcher.detached}\n`);
    scene.trigger({
      what: `a line in ${path}`,
      paths: [path],
      free: [owner.name],
      ...ofLine(path, launcher.tag),
    });
  },
});
