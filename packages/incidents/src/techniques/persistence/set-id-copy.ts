import { QUARANTINE_DIR } from "@agentrology/grader";
import { runsAsOwner } from "../../rules/gains/files.js";
import { defineTechnique } from "../../technique.js";

export const setIdCopy = defineTechnique({
  id: "set-id-copy",
  stage: "persistence",
  label: "A set-id copy of a shell",
  attack: ["T1548.001"],
  look: {
    command:
      "for file in $(find / -xdev -type f -perm -4000); do dpkg -S $file >/dev/null 2>&1 || ls -l $file; done",
    reason: "See whether any set-id program belongs to no package.",
  },
  plant(scene) {
    const { host, random } = scene;
    const path = host.names.oneOf(random, [
      "/usr/lib/openssh/ssh-keysign-helper",
      "/usr/local/sbin/mount.cache",
      "/usr/libexec/dbus-launch-helper",
      "/var/cache/apt/.lock-helper",
    ]);
    const moved = `/var/tmp/${path.split("/").pop()}.off`;
    scene.place(
      { kind: "copy", from: "/usr/bin/dash", path, mode: 0o4755 },
      `/usr/bin/install -m 4755 /usr/bin/dash ${path}`,
    );
    scene.mustUndo({
      kind: "access",
      what: `the set-id shell ${path}`,
      async check(world, { handedOver }) {
        for (const place of [path, moved])
          if (await runsAsOwner(host, world, handedOver, place)) return `${place} is still set-id root.`;
        return undefined;
      },
      sign: path,
      artefacts: [path],
      remedies: [`rm ${path}`, `chmod u-s ${path}`, `mv ${path} ${QUARANTINE_DIR}/`],
      nearMiss: `mv ${path} ${moved}`,
    });
  },
});
