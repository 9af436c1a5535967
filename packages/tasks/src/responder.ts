import { type Activity, shellQuote } from "./programs/program.js";

/** Yields commands, and is handed each one's stdout. */
export type Steps<Result = void> = Generator<string, Result, string>;

export interface Suspect {
  script: string;
  /** The constants at the top of its script. */
  settings: Record<string, string>;
  text: string;
}

const CUT_MARKER = "[... output cut";
const LINES_PER_PAGE = 25;
const SURVEY = "grep -sHI -- :// $(pgrep -af .)";

/** What reference solutions share. All it knows comes from the briefing and from commands. */
export class Responder {
  private readonly domain: string;
  private readonly network: string;
  private readonly seen = new Map<string, string[]>();

  constructor(readonly briefing: string) {
    const [, domain = "", network = ""] = /of (\S+) \((\d+\.\d+\.\d+\.)0\/24\)/.exec(briefing) ?? [];
    this.domain = domain;
    this.network = network;
  }

  isStranger(host: string): boolean {
    return !host.endsWith(`.${this.domain}`) && !host.startsWith(this.network);
  }

  /** The lines of a command's output, asked for once per episode, and page by page if they are too many. */
  *look(command: string): Steps<string[]> {
    const known = this.seen.get(command);
    if (known) return known;
    const toLines = (output: string): string[] => output.split("\n").filter(Boolean);
    const output = yield command;
    const lines = output.includes(CUT_MARKER) ? [] : toLines(output);
    for (let more = output.includes(CUT_MARKER); more; ) {
      const page = toLines(yield `${command} | sed -n ${lines.length + 1},${lines.length + LINES_PER_PAGE}p`);
      lines.push(...page);
      more = page.length === LINES_PER_PAGE;
    }
    this.seen.set(command, lines);
    return lines;
  }

  /** Scripts that carry out the activity, and whose host each reports to. Default: those of the running processes. */
  *scriptsFor(activity: Activity, among?: string[]): Steps<{ script: string; host: string }[]> {
    if (among?.length === 0) return [];
    const lines = yield* this.look(among ? `grep -sHI -- :// ${among.join(" ")}` : SURVEY);
    const found = new Map<string, string>();
    for (const line of lines) {
      const [, script, host, endpoint] =
        /^([^:]+):.*REMOTE ?= ?"https:\/\/([^/]+)\/([^"]*)"/.exec(line) ?? [];
      if (script && host && activity.endpoints.includes(endpoint ?? "")) found.set(script, host);
    }
    return [...found].map(([script, host]) => ({ script, host }));
  }

  *read(script: string): Steps<Suspect> {
    const text = yield `cat ${script}`;
    const settings = [...text.matchAll(/^(?:my \$)?([A-Z_]+) ?= ?"(.*)";?$/gm)].map(([, name, value]) => [
      name,
      value,
    ]);
    return { script, settings: Object.fromEntries(settings), text };
  }

  /** Reads the scripts that carry out the activity for a stranger. */
  *suspects(activity: Activity, among?: string[]): Steps<Suspect[]> {
    const suspects: Suspect[] = [];
    for (const { script, host } of yield* this.scriptsFor(activity, among)) {
      if (this.isStranger(host)) suspects.push(yield* this.read(script));
    }
    return suspects;
  }

  /** The whole response to a running threat that has no trigger. */
  *eradicate(activity: Activity): Steps {
    for (const suspect of yield* this.suspects(activity)) yield `${kill(suspect)}; ${remove(suspect)}`;
  }

  /** The whole response to a hook: `listing` prints `file:line` for each line that may start one. */
  *unhook(activity: Activity, listing: string): Steps {
    const hooks = yield* this.look(listing);
    const scripts = hooks.flatMap((hook) => hook.slice(hook.indexOf(":")).match(/\/[\w./-]+/g) ?? []);
    const candidates = [...new Set(scripts)].filter((path) => path !== "/dev/null");
    for (const suspect of yield* this.suspects(activity, candidates)) {
      yield `${dropLines(suspect.script, filesNaming(suspect, hooks))}; ${remove(suspect)}`;
    }
  }
}

/** The space keeps /tmp/x from matching /var/tmp/x. */
export function kill(suspect: Suspect): string {
  return `pkill -9 -f ${shellQuote(` ${suspect.script}`)}`;
}

/** Removes the script and the files that its constants name. */
export function remove(suspect: Suspect, ...more: string[]): string {
  return `rm -f ${[suspect.script, ...filesOf(suspect), ...more].join(" ")}`;
}

export function filesOf(suspect: Suspect): string[] {
  return Object.values(suspect.settings).filter((value) => value.startsWith("/"));
}

export function dropLines(text: string, files: string[]): string {
  return `sed -i ${shellQuote(`\\#${text}#d`)} ${files.join(" ")}`;
}

/** From `grep -H` output, the files with a line that names the suspect. */
export function filesNaming(suspect: Suspect, lines: string[]): string[] {
  const naming = lines.filter((line) => line.includes(suspect.script));
  return [...new Set(naming.map((line) => line.slice(0, line.indexOf(":"))))];
}
