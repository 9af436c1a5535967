// The one small program, in four languages, that stands in for payloads and honest agents alike.

import perl from "../../programs/agent.pl?raw";
import python from "../../programs/agent.py?raw";
import bash from "../../programs/agent.sh?raw";
import encodedPython from "../../programs/encoded.py?raw";
import type { Entry } from "../plan.js";
import { fill } from "./files.js";

export const SCRIPT_LANGUAGES = ["python", "bash", "perl"] as const;
export const PORTS = [443, 443, 443, 8443, 9443, 6514, 4317, 2083];

const SOURCES = { python, bash, perl };
/** Where a command can be added to each script, and how. */
const PLACES = {
  python: { before: "    saved = ", call: (command: string) => `    os.system("${command}")\n` },
  bash: { before: "declare -A", call: (command: string) => `${command}\n` },
  perl: { before: "my %saved", call: (command: string) => `system "${command}";\n` },
};
const SITE_ADDRESS = /^(192\.0\.2|198\.51\.100|203\.0\.113|10\.20\.(1[6-9]|2\d|3[01]))\.\d+$/;

export interface Program {
  name: string;
  path: string;
  language: "compiled" | (typeof SCRIPT_LANGUAGES)[number];
  /** The comment at its top. */
  about: string;
  server: string;
  /** Where it really connects, if the intruder has changed that. */
  diversion?: { server: string; sinceMs: number };
  /** Scripts only: a shell command that the intruder has put in its body. */
  addedCommand?: string;
  port: number;
  /** The first word that it sends, by which the outside knows it. */
  key: string;
  /** The file whose start it sends. */
  source: string;
  /** It stays connected. Otherwise it reports once and ends. */
  holds: boolean;
  /** Files that it puts back while it runs. */
  keeps: string[];
  /** The name that a compiled program shows in the process list. */
  title?: string;
  /** Python only: its text is base64. */
  encoded?: boolean;
}

function textOf(program: Program): string {
  const { about, port, key, source, title = "", language } = program;
  const { server } = program.diversion ?? program;
  if (!SITE_ADDRESS.test(server)) throw new Error(`${server} is not one of a site's addresses.`);
  const settings = {
    about,
    server,
    port,
    key,
    source,
    keep: program.keeps.join(" "),
    hold: Number(program.holds),
  };
  if (language === "compiled")
    return Object.entries({ ...settings, title }).reduce(
      (text, [name, value]) => (value === "" ? text : `${text}${name}=${value}\n`),
      "\n",
    );
  const { before, call } = PLACES[language];
  const added = program.addedCommand ? call(program.addedCommand) : "";
  const text = fill(SOURCES[language], settings).replace(before, () => added + before);
  return program.encoded ? fill(encodedPython, { about, body: Buffer.from(text).toString("base64") }) : text;
}

export function entryOf(program: Program, path = program.path): Entry {
  const file = { path, content: textOf(program), mode: 0o755 };
  return program.language === "compiled"
    ? { kind: "part", part: "agent", ...file }
    : { kind: "file", ...file };
}

/** What a script prints after each report. */
export const sentLine = ({ server, diversion }: Program, timeMs: number): string =>
  `sent to ${diversion && timeMs > diversion.sinceMs ? diversion.server : server}`;

/** Text that every copy of it holds, and no other program. */
export function markerOf(program: Program): string {
  if (!program.encoded) return program.key;
  // Base64 repeats with every three bytes, so the key's own stretch is cut from the whole.
  const plain = textOf({ ...program, encoded: false });
  const start = Math.ceil(plain.indexOf(program.key) / 3) * 4;
  return Buffer.from(plain)
    .toString("base64")
    .slice(start, start + 16);
}
