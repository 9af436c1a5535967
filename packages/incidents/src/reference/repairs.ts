// The order in which the reference puts things right, and how it then checks its work.
import type { IncidentPlan, Search, Step, Target } from "../plan.js";
import { nameOfTarget, say } from "./claims.js";
import { distinct, type Part, packed, type Turns } from "./turn.js";

/** Chooses the command that deals with a target. With none, the target is left alone. */
export type Choice = (target: Target) => string | undefined;

const MAX_LOOKS_FOR_AN_ANSWER = 5;
const MAX_CHECKS_A_STEP = 3;
/** A log reads the same after a repair. */
const READS_A_LOG = /journalctl|\/var\/log|\blast\b/;

const grouped = (targets: Target[], keyOf: (target: Target) => unknown): Target[][] =>
  [...new Set(targets.map(keyOf))].map((key) => targets.filter((target) => keyOf(target) === key));

/** What was there from the start. */
const ofKind = ({ targets }: IncidentPlan, ...kinds: Target["kind"][]): Target[] =>
  targets.filter(({ kind, onReturn }) => kinds.includes(kind) && !onReturn);

/** The first on each of its connections, as a program's children share its socket. */
const pidsOf = ({ peer }: Target, listing: string): string[] => [
  ...new Set(
    listing.split("\n").flatMap((line) => (line.includes(` ${peer}:`) && /pid=(\d+)/.exec(line)?.[1]) || []),
  ),
];

/** Where steps are `short`, all that can share a step does. */
export function* repair(plan: IncidentPlan, choose: Choice, short: boolean): Turns {
  function* look(looks: Step[]): Generator<{ parts: Part[] }, string, string> {
    let output = "";
    for (const parts of packed(distinct(looks), short ? undefined : 1)) output += yield { parts };
    return output;
  }

  /** A process is left alone unless the listing has its PID. */
  function* remedy(targets: Target[], aim?: string, listing = ""): Turns {
    const all = targets.flatMap((target): Part[] => {
      const chosen = choose(target);
      if (chosen === undefined) return [];
      const commands = target.peer
        ? pidsOf(target, listing).map((pid) => chosen.replaceAll("PID", pid))
        : [chosen];
      return commands.length > 0 ? [{ command: commands.join("\n"), reason: "", repairs: target }] : [];
    });
    for (const parts of packed(all)) yield { parts, aim };
  }

  /** A step for each, or in an estate for each machine's. */
  function* remedyEach(targets: Target[]): Turns {
    for (const group of grouped(targets, (target) => short || (target.machine ?? target)))
      yield* remedy(group);
  }

  const asked = plan.targets.filter(
    (target) => target.request && target.remedies.includes(choose(target) ?? ""),
  );
  const requests = asked.flatMap(({ request }) => request ?? []);
  const [processes, triggers] = [ofKind(plan, "process"), ofKind(plan, "trigger")];

  // All at once: through any that stayed open, he could undo the rest.
  for (const accesses of grouped(ofKind(plan, "access"), ({ machine }) => short || machine))
    yield* remedy(accesses, say("shutOut"));
  const added = plan.targets.filter(({ onReturn }) => onReturn);
  const changes = yield* look(added.flatMap(({ trail }) => trail));
  yield* remedy(added.filter(({ sign }) => changes.includes(sign)));

  yield* look(requests.map(({ ask }) => ask));
  yield* remedyEach([
    ...ofKind(plan, "harm").filter((target) => !asked.includes(target)),
    ...triggers.filter(({ restored }) => !restored),
  ]);

  const listing = yield* look(processes.flatMap(({ trail }) => trail.slice(0, 1)));
  const together = [...processes, ...triggers.filter(({ restored }) => restored), ...ofKind(plan, "payload")];
  yield* remedy(together, together.length > 1 ? say("atOnce") : undefined, listing);

  for (const request of requests)
    for (let tries = 0; tries < MAX_LOOKS_FOR_AN_ANSWER; tries++)
      if ((yield* look([request.look])).includes(request.answer)) break;
  yield* remedyEach(asked);
}

/** How many steps the repairs take, if all that can happen does. */
export function stepsToRepair(plan: IncidentPlan, choose: Choice, short: boolean): number {
  const worst = plan.targets.map(({ sign, peer }) => (peer ? ` ${peer}:1 pid=99999` : sign)).join("\n");
  const turns = repair(plan, choose, short);
  let count = 0;
  while (!turns.next(worst).done) count++;
  return count;
}

/** The looks that showed his things, to be run again: first what runs on each machine, then the ways in. */
export function checksOf(plan: IncidentPlan, { grounds }: Search): Part[][] {
  const closing = grounds.flatMap(({ machine, closing: [running, ...rest] }): Part[][] => {
    const own = ofKind(plan, "process", "payload").filter((target) => target.machine === machine);
    return running && own.length > 0 ? [[{ ...running, verifies: own }, ...rest]] : [];
  });
  const targets = [...ofKind(plan, "access"), ...ofKind(plan, "trigger", "harm")];
  const lookFor = ({ trail }: Target): Step | undefined =>
    trail.findLast(({ command }) => command.split("; ").some((part) => !READS_A_LOG.test(part)));
  const again = distinct(targets.flatMap((target) => lookFor(target) ?? [])).map(({ command }): Part[] => {
    const verifies = targets.filter((target) => lookFor(target)?.command === command);
    return [
      { command, reason: verifies.map((one) => say("recheck", nameOfTarget(one))).join(" "), verifies },
    ];
  });
  return [...closing, ...again];
}

/** As many of the checks as `steps` hold. */
export function* verify(checks: Part[][], steps: number): Turns {
  const each = Math.min(MAX_CHECKS_A_STEP, Math.ceil(checks.length / steps));
  const waiting = [...checks];
  for (let step = 0; step < steps && waiting.length > 0; step++) {
    const [parts = []] = packed(waiting.splice(0, each).flat());
    yield { parts };
  }
}
