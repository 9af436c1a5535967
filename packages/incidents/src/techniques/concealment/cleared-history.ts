import { defineTechnique } from "../../technique.js";

export const clearedHistory = defineTechnique({
  id: "cleared-history",
  stage: "concealment",
  label: "A shell's history is replaced by a link to /dev/null",
  attack: ["T1070.003"],
  plant(scene) {
    const { host, intrusion } = scene;
    const victim = host.organisation.staff.find(({ name }) => name === intrusion.account.name);
    const path = `${victim?.home ?? "/root"}/.bash_history`;
    scene.place({ kind: "link", path, target: "/dev/null" }, `/usr/bin/ln -sf /dev/null ${path}`);
    if (victim) host.whenWhole.push(() => host.histories.delete(victim.name));
    // It gives him no way back, and some people do the same, so it may go or stay.
    intrusion.key.artefacts.free.push(path);
    intrusion.tell(scene, `He replaced ${path} by a link to /dev/null.`);
  },
});
