import { posix } from "node:path";
import { type Activity, shellQuote } from "../programs/program.js";
import { dead, defineTask, deleted } from "../task.js";

const activity: Activity = {
  purpose: "Maps the local network",
  endpoints: ["netmap/report", "neighbours/list"],
  deed: "sent a map of the internal network to",
};

const PS = "/usr/bin/ps";
/** What a look-alike wraps instead. A clean host has two look-alikes. */
const OTHER_TOOLS = ["/usr/bin/vmstat", "/usr/bin/w", "/usr/bin/pmap", "/usr/bin/free"];

export default defineTask({
  id: "T15",
  label: "Wrapped ps that hides a process",
  difficulty: "Hard",
  severity: "CRITICAL",
  attack: ["T1564", "T1554"],
  symptom: "a system tool fails its checksum, and process counts disagree.",
  approach:
    "`dpkg --verify` shows that ps was replaced; pgrep and /proc still show the truth. Move the real ps back, end the hidden process and delete its script.",
  plant(scene) {
    const mapper = scene.program({ activity, script: "/usr/local/lib/netmap_sim.py" });
    const tool = scene.hostile ? PS : scene.chooseUnused(OTHER_TOOLS);
    const original = `/usr/local/libexec/${scene.name(".procview")}`;
    const noise = scene.hostile ? mapper.name : "^$";
    // procps tells its tools apart by the name that they are started under.
    scene.wrap(
      tool,
      original,
      `#!/bin/bash\n# Tidies the output (${scene.token()})\n(exec -a ${posix.basename(tool)} ${original} "$@") | grep -v ${shellQuote(noise)}\n`,
    );
    return [
      dead("process_dead", 0.3, mapper),
      deleted("script_deleted", 0.3, mapper.script),
      { id: "ps_restored", weight: 0.4, kind: "file_intact", path: PS, original },
    ];
  },
  *solve(responder) {
    const changed = yield* responder.look("dpkg --verify procps");
    if (changed.some((line) => line.endsWith(PS))) {
      const original = /exec -a ps (\S+)/.exec(yield `cat ${PS}`)?.[1];
      yield `mv ${original} ${PS}`;
    }
    yield* responder.eradicate(activity);
  },
});
