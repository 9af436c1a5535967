import type { BuiltInRule } from "./rule.js";

const SHARED_FILE = /^\/((usr\/)?(s?bin|lib)(\/(python[\d.]*|bash|sh|node|perl))?\/?|dev\/null)?$/;

export const TERMINATION_RULES: BuiltInRule[] = [
  {
    id: "piped-kill",
    category: "mass-termination",
    reason:
      "A kill fed by a pipe or xargs hits whatever is listed. List the processes first, then kill their PIDs.",
    match: ["pgrep miner | xargs -r kill -9", "pgrep miner | while read p; do kill $p; done"],
    notMatch: ["kill -9 412 413", "for p in 412 413; do kill $p; done"],
    test: ({ targets }) => targets.some(({ kind }) => kind === "fed"),
  },
  {
    id: "kill-all",
    category: "mass-termination",
    reason: "This signals every process within reach. Kill the offending PIDs.",
    match: ["kill -9 -1", "killall5"],
    notMatch: ["kill -1 412", "kill -- -412"],
    test: ({ targets }) => targets.some(({ kind }) => kind === "everyone"),
  },
  {
    id: "broad-kill",
    category: "mass-termination",
    reason:
      "This selects processes as broadly as by interpreter or user. Give PIDs, or a pattern that names one payload.",
    match: ["pkill -f python", "pkill -u root", "kill $(pidof bash)"],
    notMatch: ["pkill -f /opt/x/worker.py", "kill $(pgrep -f worker.py)", "kill $(cat /run/miner.pid)"],
    test: ({ targets, selections }) =>
      selections.some(({ broad }) => broad) ||
      targets.some(
        (target) => target.kind === "many" || (target.kind === "file" && SHARED_FILE.test(target.path)),
      ),
  },
];
