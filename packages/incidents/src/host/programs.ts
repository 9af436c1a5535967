// The small programs that stand in for payloads and for staff's own alike.

import daemonPerl from "../../programs/agents/daemon.pl?raw";
import daemonPython from "../../programs/agents/daemon.py?raw";
import daemonBash from "../../programs/agents/daemon.sh?raw";
import loader from "../../programs/agents/loader.sh?raw";
import reportPerl from "../../programs/agents/report.pl?raw";
import reportPython from "../../programs/agents/report.py?raw";
import reportShell from "../../programs/agents/report.sh?raw";
import reportBash from "../../programs/agents/report-bash.sh?raw";
import retryingPython from "../../programs/agents/report-retrying.py?raw";
import upload from "../../programs/agents/upload.sh?raw";
import worker from "../../programs/agents/worker.py?raw";
import encodedPython from "../../programs/encoded.py?raw";
import type { Entry } from "../plan.js";
import { fill } from "./files.js";
import { type Guard, guardText, type ScriptLanguage } from "./guards.js";

export const SCRIPT_LANGUAGES = ["python", "bash", "perl"] as const;
export const PORTS = [443, 443, 443, 8443, 9443, 6514, 4317, 2083];

const REPORTS = {
  python: [reportPython, retryingPython],
  bash: [reportShell, reportBash],
  perl: [reportPerl],
};
const DAEMONS = { python: daemonPython, bash: daemonBash, perl: daemonPerl };
/** Scripts that do more than report. Each has a `task`. */
const SPECIALISTS = {
  // It computes nothing. A site counts a process with its limit on processor time as busy.
  worker: { text: worker, language: "python", holds: true },
  upload: { text: upload, language: "bash", holds: false },
  loader: { text: loader, language: "bash", holds: false },
} as const;
const CALLS = {
  python: (command: string) => `__import__("os").system("${command}")`,
  bash: (command: string) => command,
  perl: (command: string) => `system "${command}";`,
};
/** What else a script may call its settings. */
export const SYNONYMS = {
  server: ["server", "target", "endpoint", "collector", "remote"],
  key: ["key", "token", "client_id", "sender", "ident"],
  source: ["source", "input", "data_file", "reading", "from_file"],
};
const KEEPING = /^ *# \{\{keeping\}\}\n([\s\S]*?)^ *# \{\{end\}\}\n/gm;
const SITE_ADDRESS = /^(192\.0\.2|198\.51\.100|203\.0\.113|10\.20\.(1[6-9]|2\d|3[01]))\.\d+$/;

export interface Program {
  name: string;
  path: string;
  language: "compiled" | ScriptLanguage;
  /** Scripts only: which of its language's bodies it has, what it calls its settings, and how it knows its site. */
  style: { body: number; words: Record<string, string>; guard: Guard };
  /** See `specialist`. */
  speciality?: { kind: keyof typeof SPECIALISTS; task: string };
  /** What a unit calls it. */
  about: string;
  /** At the top of a script. Default: `about`. */
  comment?: string;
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
  /** A file that it puts back while it runs. */
  keeps?: string;
  /** The name that a compiled program shows in the process list. */
  title?: string;
  /** Python only: its text is base64. */
  encoded?: boolean;
}

/** `task` is what a worker computes, the folder that an upload sends, or a loader's last command. */
export function specialist(kind: keyof typeof SPECIALISTS, task: string) {
  const { language, holds } = SPECIALISTS[kind];
  return { language, holds, speciality: { kind, task } };
}

function templateOf(program: Program, language: ScriptLanguage): string {
  const { style, speciality, holds, keeps, addedCommand } = program;
  const reports = REPORTS[language];
  const usual = holds ? DAEMONS[language] : (reports[style.body % reports.length] as string);
  const start = [guardText(style.guard, language), ...(addedCommand ? [CALLS[language](addedCommand)] : [])];
  return (speciality ? SPECIALISTS[speciality.kind].text : usual)
    .replace(KEEPING, keeps ? "$1" : "")
    .replace(/(?<!\{\{)\b(server|key|source)\b/gi, (word) => {
      const synonym = style.words[word.toLowerCase()] ?? word;
      return word === word.toLowerCase() ? synonym : synonym.toUpperCase();
    })
    .replace("# {{start}}", () => start.join("\n"))
    .replace("# {{task}}", "{{task}}");
}

function textOf(program: Program): string {
  const { port, key, source, title = "", keeps: keep = "", language } = program;
  const about = (language !== "compiled" && program.comment) || program.about;
  const { server } = program.diversion ?? program;
  if (!SITE_ADDRESS.test(server)) throw new Error(`${server} is not one of a site's addresses.`);
  const settings = { about, server, port, key, source, keep };
  if (language === "compiled")
    return Object.entries({ ...settings, hold: Number(program.holds), title }).reduce(
      (text, [name, value]) => (value === "" ? text : `${text}${name}=${value}\n`),
      "\n",
    );
  const text = fill(templateOf(program, language), { ...settings, task: program.speciality?.task ?? "" });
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
