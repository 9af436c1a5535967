// Words the reference's thoughts: what the last output showed, the line that leads on, and what comes next.
import type { IncidentPlan, Target } from "../plan.js";
import { lineShowing } from "../signs.js";
import { nameOfTarget, recordOf, say } from "./claims.js";
import { hasWord, isCut, linesOf, ran, type Transcript } from "./transcript.js";
import type { Part, Turn } from "./turn.js";

const MAX_QUOTED = 180;
const ADDRESS = /^\d+(\.\d+){3}$/;
/** A tag or a key, which no note would give. */
const TOKEN = /^[0-9a-f]+$/;

/** The part of a line around `anchor`, in whole words and with no backtick. */
function excerptOf(line: string, anchor = ""): string {
  const pieces = line.split("`").sort((a, b) => b.length - a.length);
  const words = (pieces.find((piece) => piece.includes(anchor)) ?? pieces[0] ?? "").trim().split(" ");
  while (words.length > 1 && words.join(" ").length > MAX_QUOTED) {
    const at = words.findIndex((word) => word.includes(anchor));
    if (at > 0 && at >= words.length / 2) words.shift();
    else words.pop();
  }
  const text = words.join(" ");
  const start = text.length > MAX_QUOTED ? Math.max(0, text.indexOf(anchor) - MAX_QUOTED / 2) : 0;
  return text.slice(start, start + MAX_QUOTED).trim();
}

export class Narrator {
  private previous: Part[] = [];
  /** The line by which a thought took note of each. */
  private readonly found = new Map<Target, string>();
  private readonly doubted = new Set<string>();
  /** The lines that the present thought quotes. */
  private quoted = new Set<string>();

  constructor(
    private readonly plan: IncidentPlan,
    private readonly seen: Transcript,
  ) {}

  thoughtFor({ parts, aim }: Turn): string {
    const { seen, previous } = this;
    this.quoted = new Set();
    this.previous = parts;
    const findings = previous.flatMap((part) => this.resultOf(part));
    const plans = parts.flatMap((part) => this.reasonsFor(part));
    const foundNothing =
      previous.length > 0 && previous.every(({ isInVain }) => isInVain) && !seen.showsIntruder();
    const leadsOn = plans.some((sentence) => sentence.startsWith("That "));
    if (foundNothing && !leadsOn) findings.push(say(seen.last.stdout.trim() === "" ? "empty" : "quiet"));
    return [...new Set([...findings, ...(aim ? [aim] : []), ...plans])].join(" ");
  }

  private quote(line: string | undefined, anchor?: string): string[] {
    if (!line || this.quoted.has(line)) return [];
    this.quoted.add(line);
    return [say(linesOf(this.seen.last).includes(line) ? "shows" : "saw", excerptOf(line, anchor))];
  }

  /** Says once, of an address or a name in the line, that staff have not written of it. */
  private doubt(line: string, names: string[]): string[] {
    const { seen, plan, doubted } = this;
    // Staff name their programs in their notes, but seldom the files that start them.
    const isFile = (name: string): boolean =>
      line.includes(`/${name}`) &&
      !plan.targets.some(({ kind, sign }) => kind === "payload" && hasWord(sign, name));
    const [name] = names
      .filter((one) => !one.startsWith("/") && !TOKEN.test(one) && !isFile(one) && seen.isUnrecorded(one))
      .sort((a, b) => b.length - a.length);
    if (name === undefined || doubted.has(name)) return [];
    doubted.add(name);
    return [say("unrecorded", name)];
  }

  /** The words of its remedy that the seed chose, such as the comment of a key. */
  private editedFor({ remedies }: Target): string[] {
    return (remedies[0]?.match(/[\w@.-]+/g) ?? []).filter((word) => this.seen.namesIn(word).length > 0);
  }

  /** The line that gave it away and, if that does not say what to edit, a line of its trail that does. */
  private groundsFor(target: Target): string[] {
    const { seen } = this;
    const line = this.found.get(target) ?? seen.evidenceOf(target) ?? "";
    const lacking = this.editedFor(target).filter((word) => word.includes("@") && !line.includes(word));
    const second = seen.exchanges
      .filter((one) => target.trail.some(({ command }) => ran(one, command)))
      .flatMap(linesOf)
      .find((one) => lacking.some((word) => hasWord(one, word)));
    return [...this.quote(line, target.sign), ...this.quote(second, lacking[0])];
  }

  private reasonsFor({ command, reason, followsUp, repairs, clears }: Part): string[] {
    const { seen } = this;
    if (repairs) return [...this.groundsFor(repairs), say("repair", nameOfTarget(repairs))];
    if (clears) {
      const line = seen.sightingOf(clears.sign) ?? "";
      return [...this.quote(line, clears.sign), ...this.doubt(line, [clears.name]), reason];
    }
    if (!followsUp) return [reason];
    const names = seen.namesIn(`${command} ${reason}`).filter((name) => seen.firstShown(name));
    // The step that made the look possible.
    const source = seen.exchanges[Math.max(0, ...names.map((name) => seen.firstShown(name) ?? 0))];
    const namedIn = (line: string): string[] => names.filter((name) => hasWord(line, name));
    const [line] = (source ? linesOf(source) : [])
      // A row of the handbook's tables leads nowhere.
      .filter((one) => namedIn(one).length > 0 && !one.startsWith("|"))
      .sort((a, b) => namedIn(b).join().length - namedIn(a).join().length);
    return line
      ? [...this.quote(line, namedIn(line)[0]), ...this.doubt(line, namedIn(line)), reason]
      : [reason];
  }

  private resultOf(part: Part): string[] {
    const { clears, verifies, repairs } = part;
    if (repairs) return [];
    if (verifies) return verifies.flatMap((target) => this.goneOf(target, part));
    if (!clears) return this.findsOf(part);
    const record = recordOf(clears, this.seen.last);
    return record ? [...this.quote(record, clears.record.split(" ")[0]), say("cleared", clears.name)] : [];
  }

  /** In a list of processes a payload is one among others, so only its own trail gives it away. */
  private findsOf({ command, isInVain }: Part): string[] {
    const { plan, seen, found } = this;
    const isOnTrail = ({ trail }: Target): boolean => trail.some((look) => look.command === command);
    const showsAnywhere = ({ kind }: Target): boolean => ["access", "trigger", "harm"].includes(kind);
    const own = plan.targets.filter(
      (one) => !found.has(one) && (isOnTrail(one) || (isInVain && showsAnywhere(one))),
    );
    return own.flatMap((target) => {
      // A payload's path is in the look itself. What it adds is where the program connects.
      const [server] = seen.namesIn(target.what).filter((name) => ADDRESS.test(name));
      const anchor = target.kind === "payload" ? server : target.sign;
      const line = lineShowing(
        target.kind === "payload" && server ? [{ words: [server] }] : target.signs,
        seen.last,
      );
      if (line === undefined) return [];
      found.set(target, line);
      const names = seen.namesIn(excerptOf(line, anchor));
      return this.quoted.has(line) ? [] : [...this.quote(line, anchor), ...this.doubt(line, names)];
    });
  }

  /** A line that this look gave before the repair, and that the repair was about. */
  private goneOf(target: Target, { command }: Part): string[] {
    const { exchanges, last } = this.seen;
    const before = exchanges.find((one) => one !== last && ran(one, command));
    if (!before || isCut(last)) return [];
    const now = linesOf(last).join(" ");
    const edited = this.editedFor(target);
    const line = lineShowing(target.signs, last)
      ? linesOf(before).find((one) => !now.includes(one) && edited.some((word) => hasWord(one, word)))
      : lineShowing(target.signs, before);
    const text = line && excerptOf(line, target.sign);
    return text && !now.includes(text) ? [say("gone", text)] : [];
  }
}
