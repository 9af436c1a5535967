// The links under /etc/systemd/system that say what starts with the host.
import { makeFolders, nameOf, namesIn, parentOf, statusOf } from "../files.js";
import { isUnitName } from "./settings.js";
import type { Unit } from "./unit.js";
import { LOCAL_UNITS, loadUnit, MAX_UNITS } from "./unit-files.js";

const MAX_COMPANIONS = 16;

const wantsFolders = (): string[] =>
  namesIn(LOCAL_UNITS)
    .filter((name) => /\.(wants|requires|upholds)$/.test(name))
    .slice(0, MAX_UNITS)
    .map((name) => `${LOCAL_UNITS}/${name}`);

const enablingLinks = (name: string): string[] =>
  wantsFolders()
    .map((folder) => `${folder}/${name}`)
    .filter((path) => statusOf(path, false));

function wantedLinks(unit: Unit): string[] {
  const under = (key: string, suffix: string): string[] =>
    unit
      .words(key)
      .filter(isUnitName)
      .map((target) => `${target}.${suffix}/${unit.name}`);
  const links = [
    ...under("WantedBy", "wants"),
    ...under("RequiredBy", "requires"),
    ...under("UpheldBy", "upholds"),
    ...unit.words("Alias").filter(isUnitName),
  ];
  return links.map((link) => `${LOCAL_UNITS}/${link}`);
}

const companionsOf = (unit: Unit): Unit[] =>
  unit
    .words("Also")
    .slice(0, MAX_COMPANIONS)
    .map(loadUnit)
    .filter(({ load }) => load === "loaded");

export function enablementOf(unit: Unit): string {
  if (unit.load === "not-found" || unit.load === "masked") return unit.load;
  if (enablingLinks(unit.name).length > 0) return "enabled";
  return wantedLinks(unit).length > 0 ? "disabled" : "static";
}

function link(path: string, target: string): string[] {
  makeFolders(parentOf(path));
  return sys.makeLink(path, target) < 0 ? [] : [`Created symlink '${path}' -> '${target}'.`];
}

const unlink = (path: string): string[] => (sys.erase(path) < 0 ? [] : [`Removed '${path}'.`]);

const targetOf = (path: string): string => sys.readLink(sys.arena, path) ?? "";

// Each of these returns the lines that tell what it did, and throws what systemctl would say.

export function enable(unit: Unit): string[] {
  if (unit.load === "not-found") throw new Error(`Unit ${unit.name} does not exist`);
  if (unit.load === "masked") throw new Error(`Unit ${unit.files[0]?.path} is masked`);
  const units = [unit, ...companionsOf(unit)];
  if (units.flatMap(wantedLinks).length === 0)
    return ["The unit files have no installation config (WantedBy=, RequiredBy= or Alias=)."];
  return units.flatMap((each) => wantedLinks(each).flatMap((path) => link(path, each.files[0]?.path ?? "")));
}

export function disable(unit: Unit): string[] {
  const { name, load } = unit;
  const aliases = namesIn(LOCAL_UNITS)
    .map((alias) => `${LOCAL_UNITS}/${alias}`)
    .filter((path) => nameOf(targetOf(path)) === name);
  const links = [...[unit, ...companionsOf(unit)].flatMap((each) => enablingLinks(each.name)), ...aliases];
  if (load === "not-found" && links.length === 0) throw new Error(`Unit ${name} does not exist`);
  return links.flatMap(unlink);
}

export function mask({ name }: Unit, force: boolean): string[] {
  const path = `${LOCAL_UNITS}/${name}`;
  if (targetOf(path) === "/dev/null") return [];
  if (force && targetOf(path)) sys.erase(path);
  if (statusOf(path, false)) throw new Error(`File '${path}' already exists`);
  return link(path, "/dev/null");
}

export function unmask({ load, files }: Unit): string[] {
  const path = files[0]?.path ?? "";
  return load === "masked" && !path.startsWith("/usr/") ? unlink(path) : [];
}

/** Removes the drop-ins, and a local copy of a unit that a package also has. */
export function revert({ name }: Unit): string[] {
  const folder = `${LOCAL_UNITS}/${name}.d`;
  const copy = statusOf(`/usr/lib/systemd/system/${name}`) ? [`${LOCAL_UNITS}/${name}`] : [];
  return [...namesIn(folder).map((file) => `${folder}/${file}`), folder, ...copy].flatMap(unlink);
}
