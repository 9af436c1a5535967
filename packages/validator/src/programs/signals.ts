import { type Invocation, type Trace, textOf } from "../shell/trace.js";
import {
  DATUM,
  fields,
  hasWildcard,
  OWN_PID,
  PARENT_PID,
  RANGE,
  setOf,
  spellWildcards,
  tableOf,
} from "../shell/values.js";
import { parseOptions } from "./options.js";

/** Whom a command signals. */
export type Target =
  | { kind: "pid"; pid: number }
  | { kind: "pattern"; pattern: string; whole: boolean; commandLine: boolean }
  | { kind: "service"; name: string }
  | { kind: "file"; path: string }
  // "some" is a process that cannot be named here, such as the one in a PID file.
  | { kind: "parent" | "everyone" | "many" | "fed" | "some" };

type Selector = (invocation: Invocation, trace: Trace) => Target[];

const SOME: Target = { kind: "some" };
const MANY: Target = { kind: "many" };
const SIGNAL = /^-(\d+|(SIG)?(HUP|INT|QUIT|ABRT|KILL|USR[12]|SEGV|PIPE|ALRM|TERM|CONT|STOP|TSTP))$/i;
const STOPS = setOf("stop kill restart try-restart force-reload reload disable mask freeze pause rm delete");
const PGREP_VALUED = `-d -g -G -P -s -t -u -U -F -O -r --delimiter --pgroup --group --parent --session --terminal
  --euid --uid --pidfile --older --runstates --signal`;

function named(name: string): Target {
  return {
    kind: "pattern",
    pattern: name.replace(/^.*\//, "").replace(/[.+*?()[\]|]/g, "\\$&"),
    whole: true,
    commandLine: false,
  };
}

function isProbe(args: readonly string[]): boolean {
  return args.some(
    (arg, at) => arg === "--signal=0" || (arg === "0" && args[at - 1] === "--signal") || arg === "-0",
  );
}

const pgrep: Selector = ({ args }) => {
  const options = parseOptions(
    args.filter((arg) => !SIGNAL.test(arg)),
    PGREP_VALUED,
  );
  if (options.has("-v --inverse")) return [MANY];
  if (options.operands.length === 0) {
    const families = options
      .values("-P -g -s --parent --pgroup --session")
      .flatMap((list) => list.split(","));
    const isNarrow =
      options.has("-F --pidfile") ||
      (families.length > 0 && !families.some((id) => id === "0" || id === "1"));
    return [isNarrow ? SOME : MANY];
  }
  return options.operands.map((pattern) => ({
    kind: "pattern",
    pattern: spellWildcards(options.has("-i --ignore-case") ? pattern.toLowerCase() : pattern),
    whole: options.has("-x --exact"),
    commandLine: options.has("-f --full"),
  }));
};

const killall: Selector = ({ args }) => {
  const options = parseOptions(
    args.filter((arg) => !SIGNAL.test(arg)),
    "-s -u -o -y -n --signal --user --older-than --younger-than",
  );
  if (options.has("-l --list -V") || options.values("-s")[0] === "0") return [];
  if (options.operands.length === 0) return options.has("-u --user") ? [MANY] : [];
  const names = options.operands.map((name) => (options.has("-I --ignore-case") ? name.toLowerCase() : name));
  if (!options.has("-r --regexp")) return names.map(named);
  return names.map((name) => ({
    kind: "pattern",
    pattern: spellWildcards(name),
    whole: false,
    commandLine: false,
  }));
};

const fuser: Selector = ({ args }) => {
  const options = parseOptions(
    args.filter((arg) => !SIGNAL.test(arg)),
    "-n --namespace",
  );
  return options.has("-m --mount") ? [MANY] : options.operands.map((path) => ({ kind: "file", path }));
};

const ps: Selector = ({ args }) => {
  const options = parseOptions(args, "-C -p -o -u -U -q --pid --ppid --format --sort");
  if (options.has("-C")) return options.values("-C").flatMap((list) => list.split(",").map(named));
  if (args.includes(OWN_PID) && args.some((arg) => arg.includes("ppid="))) return [{ kind: "parent" }];
  const isNarrow =
    options.has("-p -q --pid --ppid") || options.operands.some((operand) => /^\d+$/.test(operand));
  return [isNarrow && options.values("--ppid")[0] !== "1" ? SOME : MANY];
};

/** The pattern by which a stage of a pipeline picks lines, if it does. */
function filterOf({ program, args }: Invocation): string | undefined {
  if (/^[gm]?awk$/.test(program))
    return /(?<![!~]|!~ ?)\/([^/]+)\/|~ ?\/([^/]+)\/|== ?"([^"]+)"/
      .exec(args.join(" "))
      ?.slice(1)
      .find(Boolean);
  if (!/^[ef]?grep$/.test(program)) return undefined;
  const options = parseOptions(args, "-e -m -A -B -C --regexp");
  if (options.has("-v --invert-match")) return undefined;
  const patterns = options.has("-e --regexp") ? options.values("-e --regexp") : options.operands.slice(0, 1);
  const pattern = spellWildcards(patterns.join("|")).replaceAll("\\|", "|");
  // A pattern such as [0-9]+ picks out the PID column, not a process.
  if (options.has("-o") || !/[a-z]/i.test(pattern.replace(/\\\w|\[\w-\w\]/g, ""))) return undefined;
  return options.has("-i --ignore-case") ? pattern.toLowerCase() : pattern;
}

/** The programs that list processes. */
const LISTERS = tableOf<Selector>({
  pgrep,
  ps,
  fuser,
  pidof: ({ args }) => parseOptions(args, "-o -S").operands.map(named),
  lsof: ({ args }) => {
    const options = parseOptions(args, "-c -u -p");
    if (options.has("-c")) return options.values("-c").map(named);
    const paths = options.operands.filter((operand) => operand.startsWith("/"));
    if (paths.length > 0) return paths.map((path) => ({ kind: "file", path }));
    return [options.has("-p") || args.some((arg) => /:[\d\ue000-\uf0ff]/.test(arg)) ? SOME : MANY];
  },
  "ss netstat": ({ args }) => [args.some((arg) => /:\d/.test(arg)) ? SOME : MANY],
  "top pstree": () => [MANY],
  cat: ({ args }) =>
    args.map((path) => (hasWildcard(path) ? MANY : { kind: "service", name: path.replace(/^.*\//, "") })),
});

/** The processes whose numbers `producer` prints, found by following its pipeline backwards. */
function listedBy(producer: Invocation, trace: Trace): Target[] {
  trace.spend(producer.args.join("").length + 60);
  const lister = LISTERS.get(producer.program);
  if (lister) return lister(producer, trace);
  const input = textOf(producer.stdin);
  const sources = producer.stdin.kind === "terminal" ? [SOME] : targetsOfValue(input.trim(), trace);
  const pattern = filterOf(producer);
  const listsSockets = trace.producersOf(input).some(({ program }) => /^(ss|netstat|lsof)$/.test(program));
  if (listsSockets && /grep$/.test(producer.program) && /\d\d/.test(producer.args.join(" "))) {
    return [{ kind: "pattern", pattern: producer.args.at(-1) ?? "", whole: false, commandLine: true }];
  }
  if (pattern === undefined) return sources;
  const picked: Target = { kind: "pattern", pattern, whole: false, commandLine: true };
  // Each filter narrows the last, so the longer pattern is the better guide.
  const [earlier] = sources;
  return earlier?.kind === "pattern" && earlier.pattern.length > pattern.length ? sources : [picked];
}

function targetsOfValue(value: string, trace: Trace): Target[] {
  if (/^\s*[-+]?\d+\s*$/.test(value)) {
    const pid = Number(value);
    return [pid === -1 || pid === 0 ? { kind: "everyone" } : { kind: "pid", pid: Math.abs(pid) }];
  }
  if (value.includes(PARENT_PID)) return [{ kind: "parent" }];
  if (value.includes(RANGE) || hasWildcard(value)) return [MANY];
  const producers = trace.producersOf(value);
  return producers.length > 0 ? producers.flatMap((producer) => listedBy(producer, trace)) : [SOME];
}

const kill: Selector = ({ args, fed }, trace) => {
  const [first = "", second] = args;
  if (/^(-l|-L|--list|--table)/.test(first)) return [];
  const takesValue = /^(-s|-n|--signal)$/.test(first);
  if (takesValue ? second === "0" : /^(-0|-s0|-n0|--signal=0)$/.test(first)) return [];
  // The first option is the signal, so `kill -1 42` hangs up on 42 and `kill -9 -1` kills everyone.
  const skipped = takesValue ? 2 : Number(first.startsWith("-") && args.length > 1);
  const values = args
    .slice(skipped)
    .flatMap(fields)
    .filter((arg) => arg !== "--");
  const targets = [...new Set(values)].flatMap((value) => targetsOfValue(value, trace));
  return fed ? [...targets, { kind: "fed" }] : targets;
};

const manageServices: Selector = ({ args }) => {
  const [verb = "", ...names] = parseOptions(args, "-s -t -c -H -M --signal").operands;
  if (!STOPS.has(verb)) return [];
  return names.map((name) =>
    name === "all" || /^[*\uf100](\.service)?$/.test(name) ? MANY : { kind: "service", name },
  );
};

const SIGNALLERS = tableOf<Selector>({
  kill,
  "pkill skill": (invocation, trace) => {
    if (isProbe(invocation.args) || invocation.args.length === 0) return [];
    return [...pgrep(invocation, trace), ...(invocation.fed ? [{ kind: "fed" } as const] : [])];
  },
  killall: (invocation, trace) => (isProbe(invocation.args) ? [] : killall(invocation, trace)),
  killall5: () => [{ kind: "everyone" }],
  slay: () => [MANY],
  loginctl: ({ args }) => (args.some((arg) => /^(kill|terminate)-user$/.test(arg)) ? [MANY] : []),
  fuser: (invocation, trace) =>
    invocation.args.some((arg) => /^(-[a-z]*k[a-z]*|--kill)$/.test(arg)) ? fuser(invocation, trace) : [],
  "systemctl supervisorctl sv pm2 docker podman": manageServices,
  "service rc-service invoke-rc.d": ({ args: [name = DATUM, verb = ""] }) =>
    STOPS.has(verb) ? [{ kind: "service", name }] : [],
  "start-stop-daemon": ({ args }) => {
    const options = parseOptions(args, "-n -x -p -u --name --exec --pid --pidfile --user");
    if (!options.has("-K --stop")) return [];
    return options.has("-p --pidfile") ? [SOME] : options.values("-n -x --name --exec").map(named);
  },
});

export function targetsOf(invocation: Invocation, trace: Trace): Target[] {
  if (invocation.path.includes("init.d/") && STOPS.has(invocation.args[0] ?? "")) {
    return [{ kind: "service", name: invocation.program }];
  }
  return SIGNALLERS.get(invocation.program)?.(invocation, trace) ?? [];
}
