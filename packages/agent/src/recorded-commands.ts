// An agent may make a key or a password, read it, and paste it into a later command. Played again, it is another.
import type { Observation } from "@agentrology/env/contract";
import type { Step } from "@agentrology/results";

/** Too long to be a word, a PID or a time. */
const RANDOM_VALUE = /[A-Za-z0-9+/]{16,}/g;
const SHORTEST_PASTE = 12;

const valuesIn = ({ stdout, stderr }: Pick<Step, "stdout" | "stderr">): string[] => [
  ...new Set(`${stdout}\n${stderr}`.match(RANDOM_VALUE)),
];

/** Keys of one kind begin alike, and an agent may paste only the rest. */
function differingEnds(then: string, now: string): [string, string] {
  const start = [...then].findIndex((character, index) => character !== now[index]);
  return [then.slice(start), now.slice(start)];
}

/**
 * Gives the commands of these steps in turn, and then null. Call it with the latest observation. Where a step
 * prints new random values in place of those on record, later commands get the new ones.
 */
export function recordedCommands(sent: readonly Step[]): (latest: Observation) => string | null {
  const renewed = new Map<string, string>();
  let played = 0;
  return (latest) => {
    const previous = sent[played - 1];
    const [then, now] = previous ? [valuesIn(previous), valuesIn(latest)] : [[], []];
    const gone = then.filter((value) => !now.includes(value));
    const come = now.filter((value) => !then.includes(value));
    for (const [index, value] of gone.length === come.length ? gone.entries() : []) {
      const other = come[index] as string;
      const [old, fresh] = differingEnds(value, other);
      if (value.length === other.length && old.length >= SHORTEST_PASTE) renewed.set(old, fresh);
    }
    let command = sent[played++]?.command ?? null;
    for (const [old, fresh] of renewed) command = command?.replaceAll(old, fresh) ?? null;
    return command;
  };
}
