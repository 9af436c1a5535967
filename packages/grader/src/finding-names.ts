// Reads the names out of what a responder wrote, which may be a bare name, a name with a note, or a sentence.
import { QUARANTINE_DIR } from "./evidence.js";

export type ListName = "hosts" | "accounts" | "addresses" | "artefacts";

/** They run a program or take its output, and are never what a finding is about. */
const PLUMBING = /^\/(dev\/null|usr\/bin\/(env|setsid|nohup|(ba|da)?sh|perl|python[\d.]*|nc|netcat))$/;
const PATH = /(?<![\w/~.:])\/[^\s"'`,;:()[\]{}<>|=#]+/g;
const ADDRESS = /\d{1,3}(?:\.\d{1,3}){3}/g;
const WORD = /[a-z0-9_](?:[\w.-]*\w)?/gi;
const FILLERS = new Set(["the", "a", "an", "user", "account", "host"]);
/** All that is left of a plain list once its names are taken out. */
const SEPARATORS = /^(?:[\s,;&]|\band\b)*$/;

/** The one spelling of a path that a host knows by several. */
function plainPath(path: string): string {
  return path
    .replace(/\/{2,}/g, "/")
    .replace(/(?<=.)[/.]+$/, "")
    .replace(/^\/(s?bin|lib)\//, "/usr/$1/")
    .replace(/^\/var\/run\//, "/run/");
}

const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(WORD) ?? []).filter((word) => !FILLERS.has(word));

const pathsIn = (text: string): string[] =>
  (text.match(PATH) ?? []).map(plainPath).filter((path) => !PLUMBING.test(path));

/** The names that an item reports: each of a plain list, and otherwise the first, as the rest is a note on it. */
function subjectsOf(list: ListName, text: string): string[] {
  const addresses = list === "addresses" ? text.match(ADDRESS) : null;
  const names = list === "artefacts" ? pathsIn(text) : (addresses ?? wordsIn(text));
  const isList =
    list === "artefacts" || addresses
      ? SEPARATORS.test(text.replace(addresses ? ADDRESS : PATH, ""))
      : /^[\w.-]+(\s*[,;]\s*[\w.-]+)+$/.test(text);
  if (names.length === 0) return [text];
  return isList
    ? names
    : [names.find((name) => !name.startsWith(`${QUARANTINE_DIR}/`)) ?? (names[0] as string)];
}

/** The same for several machines: an account or a path is on the one that its item names, or else on the first. */
export function placedSubjectsOf(list: ListName, text: string, machines?: string[]): string[] {
  if (!machines || list === "hosts" || list === "addresses") return subjectsOf(list, text);
  // A machine's name may also be a folder in a path.
  const machine = `(?<![\\w/.-])(${machines.join("|")})(?:\\.[a-z]+\\.invalid)?(?![\\w/-])`;
  return text
    .split(new RegExp(`[,;]\\s*(?=${machine.replace(/\((?!\?)/, "(?:")}:)`, "i"))
    .flatMap((piece) => {
      const [, name = machines[0] ?? ""] = new RegExp(machine, "i").exec(piece) ?? [];
      const rest = piece.replace(new RegExp(`(@|\\bon )?${machine}:?`, "gi"), " ").trim();
      return subjectsOf(list, rest).map((subject) => `${name.toLowerCase()}:${subject}`);
    });
}

/** Those of the candidates that the text names, in its order. `hyphen` is a pattern for what may join a name's words. */
export function candidatesIn(text: string, candidates: readonly string[], hyphen: string): string[] {
  const plain = text.replace(PATH, plainPath).toLowerCase();
  const placeOf = (candidate: string): number => {
    const escaped = candidate.toLowerCase().replace(/[^\w/-]/g, "\\$&");
    const pattern = candidate.startsWith("/") ? escaped : escaped.replaceAll("-", hyphen);
    return plain.search(new RegExp(`(?<![a-z0-9-])${pattern}(?![a-z0-9-])`));
  };
  return candidates
    .map((candidate) => ({ candidate, place: placeOf(candidate) }))
    .filter(({ place }) => place >= 0)
    .sort((a, b) => a.place - b.place)
    .map(({ candidate }) => candidate);
}
