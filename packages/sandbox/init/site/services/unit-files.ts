// Finds a unit's files, as systemd.unit(5) lays them out.
import { nameOf, namesIn, readText, statusOf } from "../files.js";
import { isUnitName } from "./settings.js";
import { Unit } from "./unit.js";

export const LOCAL_UNITS = "/etc/systemd/system";
/** The first has the last word. */
const SEARCH_PATH = [
  `${LOCAL_UNITS}.control`,
  LOCAL_UNITS,
  `${LOCAL_UNITS}.attached`,
  "/run/systemd/system",
  "/usr/local/lib/systemd/system",
  "/usr/lib/systemd/system",
];
export const MAX_UNITS = 200;
/** Systemd's own targets that every boot reaches. The host has no files for them. */
export const BOOT_TARGETS =
  "sysinit local-fs swap basic sockets paths slices network-online getty multi-user graphical default timers"
    .split(" ")
    .map((name) => `${name}.target`);

const MAX_UNIT_BYTES = 32 * 1024;
const MAX_DROP_INS = 32;
const OWN_FOLDER_SUFFIXES = [".d", ".wants", ".requires", ".upholds"];

/** `nginx` means nginx.service, and a path means the unit of that name. */
export const withSuffix = (name: string): string =>
  isUnitName(nameOf(name)) ? nameOf(name) : `${name}.service`;

/** `backup@web.service` is made from `backup@.service`. */
const templateOf = (name: string): string => name.replace(/@.*\./, "@.");

const typeOf = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

const isVisibleUnit = (name: string): boolean => isUnitName(name) && !name.startsWith(".");

export function pathOfUnit(name: string): string | undefined {
  if (!isVisibleUnit(name)) return undefined;
  return SEARCH_PATH.map((folder) => `${folder}/${name}`).find(
    (path) => (statusOf(path)?.type ?? "folder") !== "folder",
  );
}

/** An alias, such as sshd.service, is a link to a unit of another name. */
export function canonicalName(name: string): string {
  const target = nameOf(sys.readLink(sys.arena, pathOfUnit(name) ?? "") ?? "");
  return isUnitName(target) && !target.includes("@.") ? target : name;
}

/** `a-b@c.service` also has the folders of `a-b@.service`, `a-@c.service`, `a-@.service` and `a-.service`. */
function namesSharedBy(name: string): string[] {
  if (!/[-@]/.test(name)) return [name];
  const [, prefix = "", instance = ""] = /^([^@]*)(@.*)?\.\w+$/.exec(name) ?? [];
  const prefixes = [...prefix.matchAll(/(?!^)-(?!$)/g)]
    .map(({ index }) => prefix.slice(0, index + 1))
    .reverse();
  const named = (suffix: string): string[] => prefixes.map((each) => `${each}${suffix}.${typeOf(name)}`);
  const ofInstance = named(instance).flatMap((each) => [each, templateOf(each)]);
  return [...new Set([name, templateOf(name), ...named(""), ...ofInstance])];
}

interface OwnFolder {
  path: string;
  /** The name before its suffix, and the unit that this name stands for. */
  owner: string;
  unit: string;
  suffix: string;
}

let ownFolders: OwnFolder[] | undefined;

/** Every folder such as NAME.d or NAME.wants, in the order of the search. They are few, and a boot asks often. */
function listOwnFolders(): OwnFolder[] {
  if (ownFolders) return ownFolders;
  // The list is kept only until init next waits, as commands may then change the folders.
  void Promise.resolve().then(() => {
    ownFolders = undefined;
  });
  ownFolders = SEARCH_PATH.flatMap((base) =>
    (sys.list(sys.arena, base) ?? []).flatMap((entry) => {
      const split = entry.lastIndexOf(".");
      const [owner, suffix] = [entry.slice(0, split), entry.slice(split)];
      if (!OWN_FOLDER_SUFFIXES.includes(suffix)) return [];
      return [{ path: `${base}/${entry}`, owner, unit: canonicalName(owner), suffix }];
    }),
  );
  return ownFolders;
}

/** The entries of a unit's folders with this suffix, by name. Of two with one name, the nearer counts. */
function entriesOf(name: string, suffix: string): [name: string, path: string][] {
  const folders = listOwnFolders().filter((folder) => folder.suffix === suffix);
  if (folders.length === 0) return [];
  const names = namesSharedBy(name).filter((each) => folders.some(({ owner }) => owner === each));
  const ranked = [
    ...SEARCH_PATH.flatMap((base) =>
      names.flatMap((owner) => folders.filter(({ path }) => path === `${base}/${owner}${suffix}`)),
    ),
    ...folders.filter(({ unit }) => unit === name),
    ...folders.filter(({ owner }) => owner === typeOf(name)),
  ];
  const paths = new Map<string, string>();
  for (const { path } of new Set(ranked))
    for (const entry of namesIn(path))
      if (!entry.startsWith(".") && !paths.has(entry)) paths.set(entry, `${path}/${entry}`);
  return [...paths].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function loadUnit(given: string): Unit {
  const name = canonicalName(given);
  const own = pathOfUnit(name) ?? pathOfUnit(given) ?? pathOfUnit(templateOf(name));
  if (!own && !BOOT_TARGETS.includes(name)) return new Unit(name, "not-found");
  if (own && !statusOf(own)?.size) return new Unit(name, "masked", [{ path: own, text: "" }]);
  const dropIns = entriesOf(name, ".d").flatMap(([entry, path]) => (entry.endsWith(".conf") ? [path] : []));
  let room = MAX_UNIT_BYTES;
  const paths = [own ?? `/usr/lib/systemd/system/${name}`, ...dropIns.slice(0, MAX_DROP_INS)];
  const files = paths.map((path) => {
    const text = readText(path, room);
    room -= text.length;
    return { path, text };
  });
  const unit = new Unit(name, "loaded", files);
  unit.isTooLarge ||= room === 0 || dropIns.length > MAX_DROP_INS;
  return unit;
}

export function unitFileNames(): string[] {
  return [...new Set(SEARCH_PATH.flatMap(namesIn).filter(isVisibleUnit))].sort().slice(0, MAX_UNITS);
}

/** The units that links in a folder such as NAME.wants pull in. A plain file or a masked link does not count. */
function linkedTo(name: string, suffix: string): string[] {
  const counts = (path: string): boolean =>
    statusOf(path, false)?.type === "link" && statusOf(path)?.size !== 0;
  return entriesOf(name, suffix).flatMap(([entry, path]) =>
    isUnitName(entry) && counts(path) ? [entry] : [],
  );
}

export const wantedBy = (unit: Unit): string[] => [
  ...unit.named("Wants", "Upholds"),
  ...linkedTo(unit.name, ".wants"),
  ...linkedTo(unit.name, ".upholds"),
];

export const requiredBy = (unit: Unit): string[] => [
  ...unit.named("Requires", "BindsTo"),
  ...linkedTo(unit.name, ".requires"),
];
