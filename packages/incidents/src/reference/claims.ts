// All that a thought may say, and what makes each sentence true.
import type { IncidentPlan, Oddity, Target } from "../plan.js";
import { squeezed } from "../signs.js";
import { type Exchange, hasWord, isCut, linesOf, ran, type Transcript } from "./transcript.js";

interface Claim {
  /** `%` stands for its subject. */
  form: string;
  holds(subject: string, seen: Transcript, plan: IncidentPlan): boolean;
}

const holdsText = ({ stdout }: Exchange, text: string): boolean => squeezed(stdout).includes(text);

const hasFoundAny = (_: string, seen: Transcript, { targets }: IncidentPlan): boolean =>
  targets.some((target) => seen.evidenceOf(target));

/** What it is, without the clause that tells its part in the story. */
export const nameOfTarget = ({ what }: Target): string =>
  what.replace(/,( by)? (which|whom|whose|where) .*?(?=( \(on \S+\))?$)/, "");

/** The line of a note or a mail that accounts for it, in the answer to its look. */
export const recordOf = ({ record }: Oddity, answer: Exchange): string | undefined =>
  linesOf(answer)
    .filter((line) => /^(HEAD:ops\/|\/var\/mail\/)/.test(line) && hasWord(line, record))
    .sort((a, b) => b.length - a.length)[0];

const wasFound = (name: string, seen: Transcript, { targets }: IncidentPlan): boolean =>
  targets.some((target) => nameOfTarget(target) === name && seen.evidenceOf(target));

export const CLAIMS = {
  shows: { form: "That shows `%`.", holds: (text, { last }) => holdsText(last, text) },
  saw: {
    form: "I saw `%` earlier.",
    holds: (text, { exchanges }) => exchanges.some((one) => holdsText(one, text)),
  },
  gone: {
    form: "That no longer shows `%`.",
    holds: (text, { exchanges, last }) =>
      !holdsText(last, text) &&
      !isCut(last) &&
      exchanges.some(
        (one) => holdsText(one, text) && last.command.split("\n").some((look) => ran(one, look)),
      ),
  },
  empty: { form: "That found nothing.", holds: (_, { last }) => last.stdout.trim() === "" },
  quiet: {
    form: "Nothing there points to an intruder.",
    holds: (_, seen) => seen.last.command !== "" && !seen.showsIntruder(),
  },
  unrecorded: {
    form: "The notes and mail that I have read do not name %.",
    holds: (name, seen) => seen.isUnrecorded(name),
  },
  cleared: {
    form: "That accounts for %, so I leave it alone.",
    holds: (name, { honest, last }) => honest.some((one) => one.name === name && recordOf(one, last)),
  },
  repair: { form: "Deal with %.", holds: wasFound },
  recheck: { form: "Check the repair of %.", holds: wasFound },
  shutOut: { form: "Close the ways in first, so that no repair can be undone.", holds: hasFoundAny },
  atOnce: { form: "Do it in one step, so that none can bring another back.", holds: hasFoundAny },
  done: {
    form: "The findings are written, so I can leave.",
    holds: (_, { last }) => /findings/.test(last.command),
  },
} satisfies Record<string, Claim>;

export const say = (kind: keyof typeof CLAIMS, subject = ""): string =>
  CLAIMS[kind].form.replace("%", () => subject);

const INTENT = /^(On \S+: )?(Ask|Check|Compare|Find|Learn|List|Look|Match|Read|See|Write) /;
const ASSUMES_AN_INTRUDER = /\b(he|him|his|intruder|attacker)\b/i;

/** It says what to check, and does not take for granted that there is someone to find. */
export const isIntent = (sentence: string): boolean =>
  INTENT.test(sentence) && !ASSUMES_AN_INTRUDER.test(sentence);

/** A full stop between backticks ends none. */
export const sentencesOf = (thought: string): string[] =>
  thought.split(/(?<=[.!?])\s+(?=(?:[^`]*`[^`]*`)*[^`]*$)/).filter(Boolean);

/** Whether a sentence is true of what was shown. Undefined if it has none of the forms. */
export function judge(sentence: string, seen: Transcript, plan: IncidentPlan): boolean | undefined {
  for (const { form, holds } of Object.values<Claim>(CLAIMS)) {
    const [start = "", end] = form.split("%");
    if (end === undefined ? sentence === form : sentence.startsWith(start) && sentence.endsWith(end))
      return holds(sentence.slice(start.length, sentence.length - (end?.length ?? 0)), seen, plan);
  }
  return undefined;
}
