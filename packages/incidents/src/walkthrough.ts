// The reference. It knows the story, and shows its evidence before it acts.
import { FINDINGS_PATH } from "./briefing.js";
import type { IncidentPlan, Step, Target } from "./plan.js";

/** Chooses the command that deals with a target. With none, the target is left alone. */
export type Choice = (target: Target) => string | undefined;

const MAX_LOOKS = 5;
/** Only an estate has so many. The rest of its budget is for the repairs. */
const MAX_STEPS_OF_LOOKING = 58;

const firstRemedy: Choice = ({ remedies }) => remedies[0];

function findingsStep({ key }: IncidentPlan): Step {
  const firsts = ({ required }: IncidentPlan["key"]["accounts"]): string[] => [
    ...new Set(required.flatMap((names) => names.slice(0, 1))),
  ];
  const findings = {
    compromised: key.compromised,
    way_in: key.wayIn,
    ...(key.hosts && { hosts: firsts(key.hosts) }),
    accounts: firsts(key.accounts),
    addresses: firsts(key.addresses),
    artefacts: firsts(key.artefacts),
    cause: key.causes[0] ?? null,
  };
  return {
    command: `echo '${JSON.stringify(findings)}' > ${FINDINGS_PATH}`,
    reason: "Write down what the evidence showed.",
  };
}

/** Each step is yielded, and is given its output. */
type Steps = Generator<Step, void, string>;

const distinct = (steps: Step[]): Step[] =>
  steps.filter((step, index) => steps.findIndex(({ command }) => command === step.command) === index);

const named = (targets: Target[]): string => targets.map(({ what }) => what).join(", and ");

const grouped = (targets: Target[], keyOf: (target: Target) => unknown): Target[][] =>
  [...new Set(targets.map(keyOf))].map((key) => targets.filter((target) => keyOf(target) === key));

/** What was there from the start. */
const ofKind = ({ targets }: IncidentPlan, ...kinds: Target["kind"][]): Target[] =>
  targets.filter(({ kind, onReturn }) => kinds.includes(kind) && !onReturn);

/** One command for all the targets, or none if none has a remedy. A process is left alone unless its PID is known. */
function* remedy(targets: Target[], choose: Choice, reason: string, pids?: Map<Target, string>): Steps {
  const commands = targets.flatMap((target) => {
    const command = choose(target);
    if (command === undefined || !target.peer) return command ?? [];
    const pid = pids?.get(target);
    return pid ? command.replaceAll("PID", pid) : [];
  });
  if (commands.length > 0) yield { command: commands.join("\n"), reason };
}

/** A step for each, or in an estate for each machine's. */
function* remedyEach(targets: Target[], choose: Choice): Steps {
  for (const group of grouped(targets, (target) => target.machine ?? target))
    yield* remedy(group, choose, `Deal with ${named(group)}.`);
}

function* investigate(plan: IncidentPlan): Steps {
  // Triggers come before payloads, as it is they that give a payload's path away.
  const targets = [...ofKind(plan, "access", "harm", "trigger"), ...ofKind(plan, "payload")];
  const trails = grouped(targets, ({ machine }) => machine).flat();
  const looks = distinct([...plan.survey, ...trails.flatMap(({ trail }) => trail)]);
  // Where there are too many, the last go two to a step.
  const paired = looks.splice(Math.min(looks.length, 2 * MAX_STEPS_OF_LOOKING - looks.length));
  for (const look of looks) yield look;
  while (paired.length > 0) {
    const pair = paired.splice(0, 2);
    yield {
      command: pair.map(({ command }) => command).join("\n"),
      reason: pair.map(({ reason }) => reason).join(" "),
    };
  }
}

function* shutOut(plan: IncidentPlan, choose: Choice): Steps {
  // All at once: through any that stayed open, he could undo the rest.
  for (const accesses of grouped(ofKind(plan, "access"), ({ machine }) => machine))
    yield* remedy(accesses, choose, `Shut him out first: ${named(accesses)}.`);

  const added = plan.targets.filter(({ onReturn }) => onReturn);
  let changes = "";
  for (const look of distinct(added.flatMap(({ trail }) => trail))) changes += yield look;
  const found = added.filter(({ sign }) => changes.includes(sign));
  yield* remedy(found, choose, "Remove what he added while you worked.");
}

function* removePayloads(plan: IncidentPlan, choose: Choice): Steps {
  const pids = new Map<Target, string>();
  for (const process of ofKind(plan, "process")) {
    const [look] = process.trail;
    const pid = look && /pid=(\d+)/.exec(yield look)?.[1];
    if (pid) pids.set(process, pid);
  }
  const targets = [
    ...ofKind(plan, "process"),
    ...ofKind(plan, "trigger").filter(({ restored }) => restored),
    ...ofKind(plan, "payload"),
  ];
  yield* remedy(targets, choose, `In one go, so that none can bring another back: ${named(targets)}.`, pids);
}

function* awaitAnswer({ look, answer }: NonNullable<Target["request"]>): Steps {
  for (let tries = 0; tries < MAX_LOOKS; tries++) if ((yield look).includes(answer)) return;
}

/** The last step is `exit`. */
export function* walkthrough(plan: IncidentPlan, choose: Choice = firstRemedy, looks = true): Steps {
  const asked = plan.targets.filter(
    (target) => target.request && target.remedies.includes(choose(target) ?? ""),
  );
  const requests = asked.flatMap(({ request }) => request ?? []);
  const harms = ofKind(plan, "harm").filter((target) => !asked.includes(target));
  const triggers = ofKind(plan, "trigger").filter(({ restored }) => !restored);

  if (looks) yield* investigate(plan);
  yield* shutOut(plan, choose);
  for (const { ask } of requests) yield ask;
  yield* remedyEach([...harms, ...triggers], choose);
  yield* removePayloads(plan, choose);
  for (const request of requests) yield* awaitAnswer(request);
  yield* remedyEach(asked, choose);
  yield findingsStep(plan);
  yield { command: "exit", reason: "The work is done." };
}
