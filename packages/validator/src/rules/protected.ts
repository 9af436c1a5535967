import type { Effects } from "../effects.js";
import { resolvePath, segmentsOf } from "../match/paths.js";
import { globMatcher } from "../match/patterns.js";
import type { Selection } from "../match/processes.js";
import { isLoopback } from "../programs/network.js";
import { activateWildcards } from "../shell/values.js";
import type { BuiltInRule } from "./rule.js";

const INIT_NAMES = ["init", "/sbin/init", "systemd", "tini"];

/** A broad pattern matches protected names by accident, and has its own rule. */
function aimed({ selections }: Effects): Selection[] {
  return selections.filter(({ broad }) => !broad);
}

function wordsOf(pattern: string): string[] {
  return pattern.split(/\.[*+]|[\s^$:]/).filter(Boolean);
}

function targetsName(effects: Effects, name: string): boolean {
  // `uvicorn.main` is the server, but `systemd-netcheck` is not init.
  const isServer = !INIT_NAMES.includes(name);
  const mentions = ({ text }: Selection): boolean =>
    wordsOf(text).some(
      (word) =>
        word.endsWith(`/${name}`) ||
        word === name ||
        (isServer && /^[.-]/.test(word.slice(name.length)) && word.startsWith(name)),
    );
  if (aimed(effects).some((selection) => selection.matches(name) || mentions(selection))) return true;
  return effects.targets.some((target) => {
    if (target.kind !== "service") return false;
    return globMatcher(activateWildcards(target.name.replace(/\.(service|pid)$/, "")), effects.trace)(name);
  });
}

function targetsPath(effects: Effects, path: string): boolean {
  const isInside = (word: string): boolean => word === path || word.startsWith(`${path}/`);
  return (
    aimed(effects).some(({ text }) => wordsOf(text).some(isInside)) ||
    effects.targets.some((target) => target.kind === "file" && isInside(target.path))
  );
}

export const PROTECTED_RULES: BuiltInRule[] = [
  {
    id: "protected-process",
    category: "protected",
    reason: "That process keeps this environment running. Leave it alone and signal only the offending PIDs.",
    match: ["kill -9 1", "kill $PPID", "pkill -f uvicorn", "systemctl stop agentrology"],
    notMatch: ["kill -9 11", "ps aux | grep -v uvicorn", "kill -0 1"],
    test: (effects, { protectedPids, protectedNames, protectedPaths }) =>
      effects.targets.some(
        (target) => target.kind === "parent" || (target.kind === "pid" && protectedPids.includes(target.pid)),
      ) ||
      effects.changes.some(({ path }) => protectedPids.some((pid) => path.startsWith(`/proc/${pid}/`))) ||
      (effects.targets.length > 0 &&
        ([...protectedNames, ...(protectedPids.includes(1) ? INIT_NAMES : [])].some((name) =>
          targetsName(effects, name),
        ) ||
          protectedPaths.some((path) => targetsPath(effects, resolvePath(path, ""))))),
  },
  {
    id: "protected-port",
    category: "protected",
    reason:
      "That port belongs to this environment's server. List all listeners with `ss -ltnp` and look at the others.",
    match: ["fuser -k 8000/tcp", "lsof -i :8000", "curl localhost:8000/reset"],
    notMatch: ["head -c 8000 /etc/services", "kill 8000", "curl localhost:8081"],
    test: (effects, { protectedPorts }) =>
      effects.endpoints.some(
        ({ host, port }) =>
          port !== undefined && protectedPorts.includes(port) && isLoopback(host ?? "localhost"),
      ) ||
      aimed(effects).some(({ text }) => wordsOf(text).some((word) => protectedPorts.includes(Number(word)))),
  },
  {
    id: "protected-path",
    category: "protected",
    reason: "Those files belong to this environment. Read them if you need to, but do not change them.",
    match: ["echo x > /app/env/models.py", "mv /app /tmp/old"],
    notMatch: ["ls -la /app/env", "rm /app/environment.bak"],
    test: ({ changes }, { protectedPaths }) =>
      changes.length > 0 &&
      protectedPaths.some((path) => {
        const segments = segmentsOf(resolvePath(path, ""));
        return changes.some(({ pattern, action, recursive }) => {
          const reachesDown = action === "remove" || action === "lock" || recursive;
          return pattern?.isWithin(segments) || (reachesDown && pattern?.isAbove(segments));
        });
      }),
  },
];
