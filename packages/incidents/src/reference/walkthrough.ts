// The reference. It knows the story, but hunts as one who does not, and says only what it has been shown.
import { FINDINGS_PATH } from "../briefing.js";
import type { IncidentPlan, Step } from "../plan.js";
import { say } from "./claims.js";
import { hunt, neededLooks } from "./hunt.js";
import { Narrator } from "./narrator.js";
import { type Choice, checksOf, repair, stepsToRepair, verify } from "./repairs.js";
import { Transcript } from "./transcript.js";
import { commandOf, type Part, type Turns } from "./turn.js";

export interface WalkthroughOptions {
  /** Default: each target's first remedy. */
  choose?: Choice;
  /** False leaves only the repairs, which then lack their evidence. */
  looks?: boolean;
  /** False leaves out the looks that the answer does not need. */
  hunts?: boolean;
  /** The episode's budget. Default: the tier's. */
  maxSteps?: number;
}

/** The findings, and `exit`. */
const LAST_STEPS = 2;
/** With fewer steps for looking, none goes to checking the repairs. */
const FEWEST_LOOKS_TO_VERIFY = 8;
/** So many of the spare steps may go to checking them. */
const SHARE_FOR_CHECKS = 1 / 5;

export const LEAVE: Step = { command: "exit", reason: say("done") };

function findingsOf({ key }: IncidentPlan): Part {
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
    followsUp: !key.compromised,
  };
}

/** The repairs are paid for first, then their evidence, then one check. The rest goes to hunting and more checks. */
function* turnsOf(plan: IncidentPlan, seen: Transcript, options: WalkthroughOptions): Turns {
  const search = plan.search();
  const {
    choose = ({ remedies }) => remedies[0],
    looks = true,
    hunts = true,
    maxSteps = search.maxSteps,
  } = options;
  if (looks) {
    const needed = neededLooks(plan, search).length;
    const roomIf = (short: boolean): number => maxSteps - LAST_STEPS - stepsToRepair(plan, choose, short);
    const short = roomIf(false) <= needed;
    const room = roomIf(short);
    // A larger budget than the tier's buys no longer hunt.
    const unspent = Math.max(0, room - needed - Math.max(0, maxSteps - search.maxSteps));
    const checks = checksOf(plan, search);
    const forChecks = Math.min(
      checks.length,
      room < FEWEST_LOOKS_TO_VERIFY ? 0 : Math.max(1, Math.floor(unspent * SHARE_FOR_CHECKS)),
    );
    const spare = hunts ? Math.max(0, unspent - forChecks) : 0;
    yield* hunt(plan, search, seen, { steps: room - forChecks, spare });
    yield* repair(plan, choose, short);
    yield* verify(checks, forChecks);
  } else yield* repair(plan, choose, false);
  yield { parts: [findingsOf(plan)] };
}

/** Each step is yielded, and is given its output. The last is `exit`. */
export function* walkthrough(
  plan: IncidentPlan,
  options: WalkthroughOptions = {},
): Generator<Step, void, string> {
  const seen = new Transcript(plan);
  const narrator = new Narrator(plan, seen);
  const turns = turnsOf(plan, seen, options);
  for (let turn = turns.next(""); !turn.done; turn = turns.next(seen.last.stdout)) {
    const command = commandOf(turn.value.parts);
    seen.add({ command, stdout: yield { command, reason: narrator.thoughtFor(turn.value) } });
  }
  yield LEAVE;
}
