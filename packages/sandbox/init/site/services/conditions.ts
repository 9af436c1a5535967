// `Condition…=` and `Assert…=`, as systemd.unit(5) has them. The host counts as a plain server, whatever it runs in.
import { namesIn, readText, statusOf } from "../files.js";
import { matchesPattern } from "./patterns.js";
import { PATH_CONDITION } from "./settings.js";
import type { Unit } from "./unit.js";
import { booleanOf, splitWords } from "./words.js";

const MAX_GLOB_MATCHES = 256;
const COMPARISON = /^(!\$=|\$=|<>|<=|>=|==|!=|<|>|=)? *(.*)$/;
const BACKUP = /^\.|^lost\+found$|~$|\.(bak|old|new|swp|(dpkg|ucf)-\w+|rpm(new|save|orig))$/;
const SIZE_SUFFIXES = "BKMGTPE";

/** Undefined for a value that cannot be read, which fails with or without a `!`. */
type Test = (value: string) => boolean | undefined;

const proc = (name: string): string => sys.readProc(name)?.trim() ?? "";

function existsLike(pattern: string): boolean {
  let paths = [""];
  for (const part of pattern.split("/").filter(Boolean)) {
    const matches = (name: string): boolean =>
      name.startsWith(".") === part.startsWith(".") && matchesPattern(part, name);
    const inFolder = (folder: string): string[] =>
      namesIn(`${folder}/`)
        .filter(matches)
        .map((name) => `${folder}/${name}`);
    paths = paths.flatMap(inFolder).slice(0, MAX_GLOB_MATCHES);
  }
  return paths.length > 0;
}

function ordered(operator: string, difference: number): boolean | undefined {
  if (Number.isNaN(difference) || operator.includes("$")) return undefined;
  const sign = difference < 0 ? "<" : difference > 0 ? ">" : "=";
  return operator === "!=" ? sign !== "=" : operator.includes(sign);
}

function comparesAsVersion(actual: string, written: string): boolean | undefined {
  const [, operator = "$=", wanted = ""] = COMPARISON.exec(written) ?? [];
  if (operator.includes("$")) return matchesPattern(wanted, actual) === (operator === "$=");
  if (operator === "=" || operator === "!=") return (actual === wanted) === (operator === "=");
  const padded = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return ordered(operator, Number(padded(actual) > padded(wanted)) - Number(padded(actual) < padded(wanted)));
}

function comparesAsAmount(
  actual: number,
  written: string,
  amountOf: (text: string) => number,
): boolean | undefined {
  const [, operator = ">=", wanted = ""] = COMPARISON.exec(written) ?? [];
  return ordered(operator, actual - amountOf(wanted));
}

function bytesOf(text: string): number {
  const [, count, suffix] = /^([\d.]+) *([BKMGTPE]?)$/.exec(text) ?? [];
  return Number(count) * 1024 ** SIZE_SUFFIXES.indexOf(suffix || "B");
}

function matchesRelease(term: string): boolean | undefined {
  const [, key, comparison = ""] = /^(\w+)([!$<>=].+)$/.exec(term) ?? [];
  const line = readText("/etc/os-release")
    .split("\n")
    .find((each) => each.startsWith(`${key}=`));
  return key === undefined
    ? undefined
    : comparesAsVersion(splitWords(line?.slice(key.length + 1) ?? "").join(" "), comparison);
}

const allOf = (answers: (boolean | undefined)[]): boolean | undefined =>
  answers.reduce((soFar, answer) => soFar && answer, true);

const is =
  (fact: boolean): Test =>
  (value) =>
    booleanOf(value) === undefined ? undefined : booleanOf(value) === fact;

const assigns =
  (words: string[]): Test =>
  (value) =>
    words.some((word) => word === value || word.split("=")[0] === value);

const architecture = (): string => (statusOf("/usr/lib/aarch64-linux-gnu") ? "arm64" : "x86-64");

/** Any kind that is not here asks for something that a plain server lacks, such as a credential or a TPM. */
const TESTS: Record<string, Test> = {
  PathExists: (path) => statusOf(path) !== undefined,
  PathExistsGlob: existsLike,
  PathIsDirectory: (path) => statusOf(path)?.type === "folder",
  PathIsSymbolicLink: (path) => statusOf(path, false)?.type === "link",
  PathIsMountPoint: (path) => /^\/(proc|sys|dev|dev\/shm|run|tmp)?\/?$/.test(path),
  PathIsReadWrite: (path) => statusOf(path) !== undefined,
  DirectoryNotEmpty: (path) => namesIn(path).some((name) => !BACKUP.test(name)),
  FileNotEmpty: (path) => statusOf(path)?.type === "file" && statusOf(path)?.size !== 0,
  FileIsExecutable: (path) => statusOf(path)?.type === "file" && ((statusOf(path)?.mode ?? 0) & 0o111) !== 0,
  NeedsUpdate: (path) => !statusOf(`${path}/.updated`),
  Host: (name) => matchesPattern(name.toLowerCase(), proc("sys/kernel/hostname").toLowerCase()),
  User: (name) => ["root", "0", "@system"].includes(name),
  Group: (name) => ["root", "0"].includes(name),
  FirstBoot: is(false),
  ACPower: is(true),
  Virtualization: (kind) => booleanOf(kind) === false,
  Architecture: (name) => ["native", architecture()].includes(name),
  KernelCommandLine: assigns(["ro", "quiet"]),
  Environment: assigns(["PATH", "LANG=C.UTF-8"]),
  KernelVersion: (terms) =>
    allOf(
      splitWords(terms.replace(/^([!$<>=]+) +/, "$1")).map((term) =>
        comparesAsVersion(proc("sys/kernel/osrelease"), term),
      ),
    ),
  OSRelease: (terms) => allOf(splitWords(terms).map(matchesRelease)),
  Memory: (amount) => comparesAsAmount(Number(/\d+/.exec(proc("meminfo"))) * 1024, amount, bytesOf),
  CPUs: (amount) =>
    comparesAsAmount(proc("stat").match(/^cpu\d/gm)?.length ?? 1, amount, (text) =>
      Number(/^\d+$/.exec(text)?.[0]),
    ),
  CPUFeature: (flag) =>
    /^flags.*/m.exec(proc("cpuinfo"))?.[0].split(" ").includes(flag.toLowerCase()) === true,
  Capability: (name) => /^(cap_\w+|\d\d?)$/i.test(name) || undefined,
  ControlGroupController: (names) => names !== "v1",
  ...Object.fromEntries(["Memory", "CPU", "IO"].map((kind) => [`${kind}Pressure`, () => true])),
};

export function allHold(unit: Unit, prefix: "Condition" | "Assert"): boolean {
  const keys = unit.keys().filter((key) => key.startsWith(prefix));
  const all = keys.flatMap((key) =>
    unit.all(key).map((written) => {
      const [, either, not, value = ""] = /^(\|?)[ \t]*(!?)[ \t]*(.*)/.exec(written) ?? [];
      const test = TESTS[key.slice(prefix.length)] ?? (() => false);
      return {
        either: either === "|",
        holds: test(PATH_CONDITION.test(key) ? value.replace(/(?!^)\/$/, "") : value) === (not === ""),
      };
    }),
  );
  // Of those marked with `|`, one is enough.
  const alternatives = all.filter(({ either }) => either);
  return (
    all.every(({ either, holds }) => either || holds) &&
    (alternatives.length === 0 || alternatives.some(({ holds }) => holds))
  );
}
