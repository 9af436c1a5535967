import { baseName } from "../match/paths.js";
import type { Trace } from "../shell/trace.js";
import { activateWildcards, DATUM, STAR, setOf } from "../shell/values.js";

export interface FindAction {
  kind: "print" | "delete" | "write" | "exec";
  /** The files that reach the action, as paths with wildcards. For "write", the file that is written. */
  paths: string[];
  argv: string[];
}

/** The file names, or absolute paths, that can pass the tests so far. */
type Names = readonly string[];

const ALL: Names = [STAR];
const EXECS = setOf("-exec -execdir -ok -okdir");
const PRINTS = setOf("-print -print0 -printf -ls");
const WRITES = setOf("-fprint -fprint0 -fprintf -fls");
const NAME_TESTS = setOf("-name -iname -path -ipath -wholename -iwholename");
const SINGLES_OUT = setOf(
  "-inum -samefile -lname -ilname -empty -nouser -nogroup -newer -newermt -cnewer -xtype",
);
const AGE_TESTS = setOf("-mmin -cmin -amin -mtime -ctime -atime");
const TAKES_NO_VALUE =
  setOf(`-a -and -depth -xdev -mount -follow -daystart -noleaf -true -false -quit -print -print0
  -ls -empty -nouser -nogroup -readable -writable -executable -ignore_readdir_race -nowarn -warn`);

function namesPassing(test: string, value: string, roots: readonly string[]): Names {
  if (NAME_TESTS.has(test)) {
    if (value.startsWith("/")) return [activateWildcards(value)];
    const name = activateWildcards(baseName(value));
    const singlesOutFolder = name === STAR && /\*.*\w/.test(value);
    return [singlesOutFolder ? DATUM : name];
  }
  if (test === "-regex" || test === "-iregex") return /\w\w/.test(value) ? [DATUM] : ALL;
  if (test === "-user" || test === "-uid") return value === "root" || value === "0" ? ALL : [DATUM];
  // Nearly all of the system is old, but clearing out old logs is housekeeping.
  if (AGE_TESTS.has(test))
    return value.startsWith("-") || roots.every((root) => root.startsWith("/var/log")) ? [DATUM] : ALL;
  return SINGLES_OUT.has(test) ? [DATUM] : ALL;
}

/** Reads find's expression, in which only the tests before an action narrow what it touches. */
export function readFind(args: readonly string[], trace: Trace): FindAction[] {
  let index = 0;
  while (/^-([HLP]|O\d)$/.test(args[index] ?? "")) index++;
  const roots: string[] = [];
  while (index < args.length && !/^[-(!]/.test(args[index] ?? "")) roots.push(args[index++] ?? "");
  if (roots.length === 0) roots.push(".");

  const actions: FindAction[] = [];
  const act = (kind: FindAction["kind"], names: Names, argv: string[] = []): void => {
    const paths = roots.flatMap((root) =>
      names.flatMap((name) => {
        trace.spend(root.length + name.length + 10);
        if (name.startsWith("/")) return [name];
        // A name such as *.py is met in every subfolder too.
        const isCommon = name !== STAR && name.startsWith(`${STAR}.`);
        return isCommon ? [`${root}/${name}`, `${root}/${STAR}/${name}`] : [`${root}/${name}`];
      }),
    );
    actions.push({ kind, paths, argv });
  };

  const group = (entering: Names): Names => {
    const passed: string[] = [];
    let names = entering;
    let negated = false;
    while (index < args.length) {
      const token = args[index++] ?? "";
      let narrowed = ALL;
      if (token === ")") break;
      if (token === "!" || token === "-not") {
        negated = !negated;
        continue;
      }
      if (token === "-o" || token === "-or" || token === ",") {
        passed.push(...names);
        names = entering;
      } else if (token === "(") narrowed = group(names);
      else if (token === "-prune") names = [];
      else if (token === "-delete") act("delete", names);
      else if (WRITES.has(token)) actions.push({ kind: "write", paths: [args[index++] ?? ""], argv: [] });
      else if (EXECS.has(token)) {
        const start = index;
        while (
          index < args.length &&
          args[index] !== ";" &&
          !(args[index] === "+" && args[index - 1] === "{}")
        )
          index++;
        const argv = args.slice(start, index++);
        act("exec", names, argv);
        if (argv[0] === "grep") narrowed = [DATUM];
      } else {
        if (PRINTS.has(token)) act("print", names);
        narrowed = namesPassing(token, TAKES_NO_VALUE.has(token) ? "" : (args[index++] ?? ""), roots);
      }
      // Every test must pass, so a loose one does not undo an earlier, tighter one.
      const isLooser = narrowed.some(
        (name) => name === STAR || (name.startsWith(STAR) && !names.includes(STAR)),
      );
      if (!negated && !isLooser) names = narrowed;
      negated = false;
    }
    trace.spend(passed.length + names.length);
    return [...new Set([...passed, ...names])];
  };

  const found = group(ALL);
  if (actions.length === 0) act("print", found);
  return actions;
}
