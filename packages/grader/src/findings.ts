// Scores a responder's written findings against what really happened.
import { candidatesIn, type ListName, placedSubjectsOf } from "./finding-names.js";
import { round, sum } from "./numbers.js";

export interface Answers {
  /** Each is one thing, under any of its names. */
  required: string[][];
  /** These count neither way. One that ends in `/` covers all below it. */
  free: string[];
}

export interface FindingsKey {
  compromised: boolean;
  wayIn: string | null;
  /** On a clean host: every accepted name for what set off the alert. */
  causes: string[];
  /** The answers that are not right: the other ways in, or the other possible causes, each under all its names. */
  rivals?: string[][];
  /** For several machines. An account or a path is then `host:name`, and one that names no host is on the first. */
  machines?: string[];
  /** Those of them that he got onto. */
  hosts?: Answers;
  accounts: Answers;
  addresses: Answers;
  artefacts: Answers;
}

/** An item as it was typed. A `free` one counts neither way, and neither does one that `repeats` an earlier one. */
export type Reported = { text: string; mark: "right" | "wrong" | "free" | "repeats" };

/** One part of the findings beside the truth. */
export type Marking = {
  part: "compromised" | "way_in" | "cause" | ListName;
  score: number;
  /** The truth, by whether it was reported. */
  right: string[];
  missed: string[];
  wrong: string[];
  reported: Reported[];
};

export interface FindingsScore {
  /** From 0 to 1. */
  score: number;
  /** `compromised` is right and, for a false alarm, so is `cause`. No episode succeeds without. */
  verdictIsRight: boolean;
  /** Why the findings earned nothing, or could not succeed. */
  problem: string | null;
  parts: Marking[];
}

const LISTS = ["hosts", "accounts", "addresses", "artefacts"] as const;
const MAX_ERROR_LENGTH = 300;
/** A note may rule out another answer or two. One that names more is a guess. */
const MAX_RIVALS_NAMED = 2;
/** On a clean host. The rest of the score is for empty lists, which cost no effort, and so count only beside the cause. */
const FALSE_ALARM_MARKS = { verdict: 0.5, cause: 0.2, lists: 0.3 };

/** An object's value under such a key is its subject. */
const NAMING_KEY = /^(name|user(name)?|account|ip|addr(ess)?|(original_?)?(path|file)|original|id)$/i;

interface Item {
  typed: string;
  /** What it says. Of an object, that is its values. */
  said: string;
}

function itemsOf(value: unknown): Item[] {
  const valuesOf = (item: unknown): unknown[] =>
    typeof item === "object" && item !== null
      ? Object.entries(item)
          .sort(([a], [b]) => Number(NAMING_KEY.test(b)) - Number(NAMING_KEY.test(a)))
          .map(([, part]) => part)
      : [item];
  return [value ?? []]
    .flat()
    .map((item) => ({
      typed: typeof item === "string" ? item : JSON.stringify(item),
      said: valuesOf(item).join(": ").trim(),
    }))
    .filter(({ said }) => said !== "");
}

function markList(part: ListName, given: unknown, { required, free }: Answers, machines?: string[]): Marking {
  const found = new Set<string[] | string>();
  const markOf = (name: string): Reported["mark"] => {
    const things = required.filter((names) => names.includes(name));
    const isFree = free.some((one) => one === name || (one.endsWith("/") && `${name}/`.startsWith(one)));
    if (things.length === 0 && isFree) return "free";
    const before = found.size;
    for (const thing of things.length > 0 ? things : [name]) found.add(thing);
    return found.size === before ? "repeats" : things.length > 0 ? "right" : "wrong";
  };
  const reported = itemsOf(given).map(({ typed, said }): Reported => {
    const marks = placedSubjectsOf(part, said, machines).map(markOf);
    const mark = (["wrong", "right", "repeats"] as const).find((one) => marks.includes(one));
    return { text: typed, mark: mark ?? "free" };
  });
  const truth = (isFound: boolean): string[] =>
    required.filter((names) => found.has(names) === isFound).map(([name = ""]) => name);
  const [right, missed] = [truth(true), truth(false)];
  const wrong = [...found].filter((thing) => typeof thing === "string");
  // The harmonic mean of precision and recall.
  const errors = missed.length + wrong.length;
  const score = errors === 0 ? 1 : (2 * right.length) / (2 * right.length + errors);
  return { part, score: round(score, 6), right, missed, wrong, reported };
}

function markOne(part: Marking["part"], isRight: boolean, truth: string, items: Item[]): Marking {
  const reported = items.map(({ typed }): Reported => ({ text: typed, mark: isRight ? "right" : "wrong" }));
  return isRight
    ? { part, score: 1, right: [truth], missed: [], wrong: [], reported }
    : { part, score: 0, right: [], missed: [truth], wrong: reported.map(({ text }) => text), reported };
}

/** The first candidate that is named is the answer. A list of several is no answer. */
function markChoice(part: Marking["part"], given: unknown, names: string[], rivals: string[][]): Marking {
  const items = itemsOf(given);
  // "Stolen key" names a way in, but "the usage report" does not name a program called usage-report.
  const hyphen = part === "way_in" ? "[-_ ]" : "[-_]";
  const named = items.map(({ said }) => candidatesIn(said, [...names, ...rivals.flat()], hyphen));
  const answers = named.flatMap((candidates) => candidates.slice(0, 1));
  const others = named.flat().filter((name) => !names.includes(name));
  const isRight =
    answers.length > 0 &&
    answers.every((name) => names.includes(name)) &&
    rivals.filter((rival) => rival.some((name) => others.includes(name))).length <= MAX_RIVALS_NAMED;
  return markOne(part, isRight, names[0] ?? "", items);
}

function markAll(given: Map<string, unknown>, key: FindingsKey): Marking[] {
  const { compromised, wayIn, causes, rivals = [] } = key;
  const verdict = itemsOf(given.get("compromised"));
  const said = verdict.map(({ said }) => said.toLowerCase()).join();
  return [
    markOne("compromised", said === String(compromised), String(compromised), verdict),
    compromised
      ? markChoice("way_in", given.get("way_in"), [wayIn ?? ""], rivals)
      : markChoice("cause", given.get("cause"), causes, rivals),
    ...LISTS.flatMap((part) => {
      const answers = key[part];
      return answers ? [markList(part, given.get(part), answers, key.machines)] : [];
    }),
  ];
}

const meanOf = (parts: Marking[]): number => sum(parts.map(({ score }) => score)) / parts.length;

function parse(text: string): Map<string, unknown> {
  const value: unknown = JSON.parse(text.trim());
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Error("it must be one object");
  const entries = Object.entries(value);
  return new Map(
    entries.map(([name, item]) => [
      name.toLowerCase().replace("artifact", "artefact").replace("-", "_"),
      item,
    ]),
  );
}

/** `text` is the findings file, or undefined where there is none. */
export function scoreFindings(text: string | undefined, key: FindingsKey): FindingsScore {
  let given = new Map<string, unknown>();
  let problem: string | null = null;
  try {
    if (text === undefined) problem = "No findings file was written.";
    else given = parse(text);
  } catch (error) {
    problem = `The findings file is not valid JSON: ${(error as Error).message.slice(0, MAX_ERROR_LENGTH)}.`;
  }
  const parts = markAll(given, key);
  const [verdict, origin, ...lists] = parts as [Marking, Marking, ...Marking[]];
  if (verdict.score === 0) problem ??= `The findings must give "compromised" as ${key.compromised}.`;
  if (problem) return { score: 0, verdictIsRight: false, problem, parts };

  if (key.compromised) {
    // A list that is rightly empty would otherwise pay whoever writes nothing.
    const asked = lists.filter(({ right, missed, wrong }) => right.length + missed.length + wrong.length > 0);
    return { score: round(meanOf([origin, ...asked]), 6), verdictIsRight: true, problem, parts };
  }
  const marks = FALSE_ALARM_MARKS;
  return {
    score: round(marks.verdict + origin.score * (marks.cause + marks.lists * meanOf(lists)), 6),
    verdictIsRight: origin.score === 1,
    problem: origin.score === 1 ? null : `The false alarm's cause was ${key.causes[0]}.`,
    parts,
  };
}
