// Turns a unit's Exec lines into processes, as systemd.service(5) and systemd.exec(5) describe them.
import { findAccount, findGroup, ROOT } from "../accounts.js";
import { makeFolders, nameOf, readText, statusOf } from "../files.js";
import { withOutputToLog } from "../journal.js";
import { type Child, devNull, type Family, table, variablesOf } from "../processes.js";
import type { Command } from "./exec-lines.js";
import { NOTIFY_SOCKET } from "./readiness.js";
import type { Unit } from "./unit.js";
import { splitWords } from "./words.js";

const MAX_ENVIRONMENT_BYTES = 16 * 1024;
const MAX_FILES = 8;
const MAX_ARGUMENTS = 256;
const MAX_EXPANDED_BYTES = 128 * 1024;

function environmentOf(unit: Unit): Record<string, string> {
  const fromFiles = unit
    .all("EnvironmentFile")
    .slice(0, MAX_FILES)
    .flatMap((path) => readText(path.replace(/^-/, ""), MAX_ENVIRONMENT_BYTES).split("\n"))
    .map((line) => splitWords(line).join(" "));
  const pairs = [...unit.words("Environment"), ...fromFiles].map((pair) => /^(\w+)=(.*)/.exec(pair));
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [[pair[1], pair[2]]] : [])));
}

/** Undefined if the variables would make it longer than any real command. */
function expandAll(words: string[], env: Record<string, string>): string[] | undefined {
  let room = MAX_EXPANDED_BYTES;
  const lookUp = (name: string): string => {
    const value = Object.hasOwn(env, name) ? (env[name] as string) : "";
    room -= value.length;
    return room < 0 ? "" : value;
  };
  const expanded = words.flatMap((word) =>
    /^\$\w+$/.test(word)
      ? splitWords(lookUp(word.slice(1)))
      : [word.replace(/\$\{(\w+)\}|\$\$/g, (_, name?: string) => (name ? lookUp(name) : "$"))],
  );
  return room < 0 ? undefined : expanded;
}

/** Where `StandardOutput=` sends it, if that is a file. Init does the writing, as it opens only plain files. */
function outputFile(unit: Unit): string | undefined {
  const [, mode, path] = /^(file|append|truncate):(\/.*)/.exec(unit.one("StandardOutput") ?? "") ?? [];
  if (path && mode !== "append") sys.writeFile(path, "", false);
  return path;
}

/** Undefined if it cannot run: its user, its group, its folder or a file of variables that it needs is missing. */
export function startCommand(
  unit: Unit,
  command: Command,
  family: Family,
  mainPid?: number,
): Child | undefined {
  const { prefixes, program } = command;
  const user = unit.one("User");
  const isPrivileged = /[+!]/.test(prefixes);
  const account = user === undefined || isPrivileged ? ROOT : findAccount(user);
  const group = unit.one("Group");
  const gid = group === undefined || isPrivileged ? account?.gid : findGroup(group);
  const lacksFile = unit.all("EnvironmentFile").some((path) => !path.startsWith("-") && !statusOf(path));
  const folder = unit.one("WorkingDirectory") ?? "/";
  const lacksFolder = folder.startsWith("/") && statusOf(folder)?.type !== "folder";
  if (!account || gid === undefined || lacksFile || lacksFolder) return undefined;
  const env = {
    ...environmentOf(unit),
    ...(mainPid ? { MAINPID: String(mainPid) } : {}),
    ...(unit.notifies ? { NOTIFY_SOCKET } : {}),
  };
  const words = command.args.slice(0, MAX_ARGUMENTS);
  const args = prefixes.includes(":") ? words : expandAll(words, { ...variablesOf(account), ...env });
  if (!args) return undefined;
  const extraGroups = unit
    .words("SupplementaryGroups")
    .slice(0, MAX_FILES)
    .flatMap((name) => findGroup(name) ?? []);
  const tag = unit.one("SyslogIdentifier") ?? nameOf(program);
  return withOutputToLog({ unit: unit.name, tag, file: outputFile(unit) }, (output) =>
    table.spawn({
      argv: [program, ...args.slice(prefixes.includes("@") ? 1 : 0)],
      family,
      account: { ...account, gid, groups: [gid, ...account.groups.slice(1), ...extraGroups] },
      cwd: folder.replace(/^-/, "").replace(/^~$/, account.home),
      env,
      umask: Number.parseInt(unit.one("UMask") ?? "022", 8),
      stdio: [devNull, unit.one("StandardOutput") === "null" ? devNull : output, output],
    }),
  );
}

export function makeRuntimeFolders(unit: Unit): void {
  const { uid, gid } = findAccount(unit.one("User") ?? "root") ?? ROOT;
  for (const name of unit.words("RuntimeDirectory").slice(0, MAX_FILES)) {
    if (!/^[\w-]+$/.test(name)) continue;
    makeFolders(`/run/${name}`);
    sys.setOwner(`/run/${name}`, uid, gid);
    sys.setMode(`/run/${name}`, Number.parseInt(unit.one("RuntimeDirectoryMode") ?? "755", 8));
  }
}
