// What a responder has been shown so far. The reference picks its next look by it, and the evidence check judges by it.
import { MAILBOX } from "../life/notes.js";
import type { IncidentPlan, Oddity, Target } from "../plan.js";
import { lineShowing, squeezed } from "../signs.js";

const ADDRESS_OR_PID = /\b\d{1,3}(?:\.\d{1,3}){3}\b|(?<=\bkill (?:-\w+ )?)\d+/g;
const KNOWN_TO_ALL = ["127.0.0.1", "0.0.0.0"];
const CUT = "[... output cut";

/** A command and its output. The briefing is one with no command. */
export interface Exchange {
  command: string;
  stdout: string;
}

/** No letter or digit touches it. */
export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!/[a-z0-9]/i.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}

export const linesOf = ({ stdout }: Exchange): string[] => stdout.split("\n").map(squeezed).filter(Boolean);

/** What it lacks may only have been cut. */
export const isCut = ({ stdout }: Exchange): boolean => stdout.includes(CUT);

/** A step may hold several looks, a line each. */
export const ran = ({ command }: Exchange, look: string): boolean => `\n${command}\n`.includes(`\n${look}\n`);

export class Transcript {
  readonly exchanges: Exchange[] = [];
  private readonly lowered: string[] = [];
  private readonly secrets: string[];
  private readonly names = new Map<string, string[]>();
  /** For each name, the first exchange that may have shown it. */
  private readonly searched = new Map<string, number>();

  /** Those that are staff's, and that he has not touched. */
  readonly honest: Oddity[];
  /** The commands that read staff's notes and mail. */
  private readonly records: string[];

  constructor(private readonly plan: IncidentPlan) {
    const { grounds } = plan.search();
    const oddities = grounds.flatMap((ground) => ground.oddities);
    this.honest = oddities.filter(({ name }) => !plan.targets.some(({ what }) => hasWord(what, name)));
    this.records = grounds.flatMap(({ records }) => records.map(({ command }) => command));
    const paths = plan.key.artefacts.required.map(([path = ""]) => path.slice(path.indexOf("/")));
    // A standard path that is looked at by its usual name was not drawn by any seed.
    this.secrets = [...plan.drawn, ...paths, ...oddities.map(({ sign }) => sign), ...plan.key.causes].filter(
      (word) => !word.startsWith("/") || plan.drawn.some((name) => word.includes(name)),
    );
    this.add({ command: "", stdout: plan.briefing });
  }

  add(exchange: Exchange): void {
    this.exchanges.push(exchange);
    this.lowered.push(exchange.stdout.toLowerCase());
  }

  get last(): Exchange {
    return this.exchanges.at(-1) as Exchange;
  }

  /** Each name, path, address or PID in it that nobody could know without looking. */
  namesIn(text: string): string[] {
    let names = this.names.get(text);
    if (!names) {
      const used = [
        ...this.secrets.filter((one) => hasWord(text, one)),
        ...(text.match(ADDRESS_OR_PID) ?? []),
      ];
      names = [...new Set(used)].filter((name) => !KNOWN_TO_ALL.includes(name));
      this.names.set(text, names);
    }
    return names;
  }

  /** The number of the step that first showed it, which for the briefing is 0. */
  firstShown(name: string): number | undefined {
    const { lowered, searched } = this;
    let step = searched.get(name) ?? 0;
    while (step < lowered.length && !hasWord(lowered[step] as string, name.toLowerCase())) step++;
    searched.set(name, step);
    return step < lowered.length ? step : undefined;
  }

  unshownIn(text: string): string[] {
    return this.namesIn(text).filter((name) => this.firstShown(name) === undefined);
  }

  private isRecord(exchange: Exchange): boolean {
    return this.records.some((look) => ran(exchange, look));
  }

  /** Staff's notes and mail were read whole, and lack it. */
  isUnrecorded(name: string): boolean {
    const read = this.exchanges.filter((one) => this.isRecord(one));
    return (
      read.some(({ command }) => command.includes(MAILBOX)) &&
      read.every((one) => !isCut(one) && !hasWord(one.stdout.toLowerCase(), name.toLowerCase()))
    );
  }

  /** The first line in which the host itself, and not a note about it, showed this. */
  sightingOf(sign: string): string | undefined {
    const exchange = this.exchanges.find(
      (one) => hasWord(one.stdout, sign) && one.command && !this.isRecord(one),
    );
    return exchange && linesOf(exchange).find((line) => hasWord(line, sign));
  }

  /** A line that showed it, from its own trail if there is one. */
  evidenceOf({ signs, trail }: Target): string | undefined {
    const own = this.exchanges.filter((one) => trail.some(({ command }) => ran(one, command)));
    for (const exchange of [...own.reverse(), ...this.exchanges]) {
      const line = lineShowing(signs, exchange);
      if (line) return line;
    }
    return undefined;
  }

  /** The last output holds one of the intruder's things, addresses or files. */
  showsIntruder(): boolean {
    const { last, plan } = this;
    const names = [...plan.key.addresses.required, ...plan.key.artefacts.required].flat();
    return (
      plan.targets.some(({ signs }) => lineShowing(signs, last)) ||
      names.some((name) => hasWord(last.stdout, name.replace(/^[\w-]+:/, "")))
    );
  }
}
