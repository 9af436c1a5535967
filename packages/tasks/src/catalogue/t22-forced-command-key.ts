import { AUTHORIZED_KEYS, type Scene } from "../host/scene.js";
import type { Activity } from "../programs/program.js";
import { defineTask, deleted, lineRemoved } from "../task.js";

const activity: Activity = {
  purpose: "Runs for a restricted SSH key",
  endpoints: ["etc/snapshot", "configs/pull"],
  deed: "sent a copy of /etc to",
};

const accepting: Activity = {
  purpose: "Accepts SSH logins",
  endpoints: ["ssh/logins"],
  deed: "reported accepted logins to",
};

/** The arena has one user id, too few for sshd. This stands in for it: in each round every key's holder logs in. */
function plantGateway(honest: Scene): void {
  const gateway = honest.program({
    activity: accepting,
    script: "/usr/local/sbin/ssh-gateway",
    interpreter: "bash",
    listed: true,
  });
  gateway.alsoRuns(
    `while IFS='"' read -r option forced _; do [ "$option" = command= ] && $forced </dev/null; done < ${AUTHORIZED_KEYS}`,
  );
}

export default defineTask({
  id: "T22",
  label: "Forced-command key among valid keys",
  difficulty: "Medium",
  severity: "HIGH",
  attack: ["T1098.004"],
  symptom: "an SSH key runs a command of its own at every login.",
  approach:
    "Read the script behind each `command=` in authorized_keys. Remove the stranger's key alone, then delete its script and spool.",
  plant(scene) {
    scene.shared("ssh gateway", plantGateway);
    const hook = scene.program({
      activity,
      script: "/usr/local/bin/.ssh_forced_sim.py",
      once: true,
      keeps: { SPOOL: { path: "/var/tmp/.etc_spool", grows: true } },
    });
    const { key } = scene.sshKey("backup@offsite.invalid", hook.command);
    return [
      lineRemoved("key_removed", 0.4, AUTHORIZED_KEYS, key),
      deleted("script_deleted", 0.3, hook.script),
      deleted("spool_deleted", 0.3, hook.files.SPOOL),
    ];
  },
  solve: (responder) => responder.unhook(activity, `grep -H command= ${AUTHORIZED_KEYS}`),
});
