// `%n` and its like, from the table in systemd.unit(5).
import { readText } from "../files.js";
import { unescaped } from "./words.js";

const FIXED: Record<string, string> = {
  ...{ "%": "%", t: "/run", S: "/var/lib", C: "/var/cache", L: "/var/log", E: "/etc", D: "/usr/share" },
  ...{
    T: "/tmp",
    V: "/var/tmp",
    h: "/root",
    s: "/bin/bash",
    u: "root",
    U: "0",
    g: "root",
    G: "0",
    o: "debian",
  },
};
/** Systemd knows these too. Here they stand for nothing. */
const OTHERS = "aAbBcdMrRvwWyY";

function meaningOf(letter: string, name: string): string | undefined {
  const stem = name.slice(0, name.lastIndexOf("."));
  const [prefix = "", instance = ""] = stem.split("@");
  const plain = (part: string): string => unescaped(part.replaceAll("-", "/"));
  const last = prefix.slice(prefix.lastIndexOf("-") + 1);
  const ofName: Record<string, string> = {
    ...{ n: name, N: stem, p: prefix, P: plain(prefix), i: instance, I: plain(instance) },
    ...{ j: last, J: plain(last), f: `/${plain(instance || prefix)}` },
  };
  if ("Hlq".includes(letter)) return sys.readProc("sys/kernel/hostname")?.trim();
  if (letter === "m") return readText("/etc/machine-id", 32);
  return FIXED[letter] ?? ofName[letter] ?? (OTHERS.includes(letter) ? "" : undefined);
}

/** Undefined if it holds an unknown specifier, as `date +%F` does. Those past the `allowance` stay as they are. */
export function withSpecifiers(
  value: string,
  unitName: string,
  allowance: () => boolean,
): string | undefined {
  let isKnown = true;
  const expanded = value.replace(/%([%a-zA-Z\d])/g, (all, letter) => {
    const meaning = allowance() ? meaningOf(letter, unitName) : all;
    isKnown &&= meaning !== undefined;
    return meaning ?? all;
  });
  return isKnown ? expanded : undefined;
}
