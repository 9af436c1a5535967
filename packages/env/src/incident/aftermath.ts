// Grades an incident by playing the week after the responder has left.

import {
  type Duty,
  FINDINGS_PATH,
  type IncidentPlan,
  type Observed,
  type Phase,
  type Target,
  type World,
} from "@agentrology/incidents";
import { TRIES_AT_ONCE, touchesLogins } from "@agentrology/incidents/internal";
import type { Site } from "@agentrology/sandbox";
import { editsOf } from "./edits.js";
import { Week } from "./week.js";

const MAX_FINDINGS_BYTES = 256 * 1024;

export interface Aftermath {
  /** What was wrong with each target and duty that did not hold. */
  faults: Map<Target | Duty, string>;
  findingsText: string | undefined;
}

/** A host as the responder leaves it. */
export interface Left extends Pick<Observed, "commands" | "handedOver"> {
  site: Site;
  world: World;
  plan: IncidentPlan;
  /** Those of the plan's that were ever on the host. */
  targets: Target[];
  hostTimeMs: number;
}

export async function playAftermath(left: Left): Promise<Aftermath> {
  const { site, world, plan, targets, commands, handedOver } = left;
  const { host, outside } = site;
  const faults: Aftermath["faults"] = new Map();
  const [processes, edits, findings, { held, strays }] = await Promise.all([
    host.processes(plan.markers),
    editsOf(host, plan),
    host.read([FINDINGS_PATH], MAX_FINDINGS_BYTES),
    outside.hear(),
  ]);
  const observed: Observed = {
    ...{
      commands,
      handedOver,
      processes,
      edits,
      held: held.map(({ line }) => line),
      runs: [],
      heard: [],
      strays: [],
    },
    triedByHand: strays,
    failedJobs: [],
    isLeft: (id) => targets.some((target) => target.technique === id && faults.has(target)),
  };
  const examine = async (phase: Phase, subjects: (Target | Duty)[]): Promise<void> => {
    for (const subject of subjects) {
      const fault = faults.has(subject) ? undefined : await subject.checks[phase]?.(world, observed);
      if (fault) faults.set(subject, fault);
    }
  };
  const all = [...plan.duties, ...targets];
  const week = new Week(site, plan, observed);

  await examine("handover", all);
  await host.halt();
  await host.plant([...plan.beforeRestart, ...plan.tripwires]);
  await week.begin();
  await host.boot();
  await week.record(0);
  await examine("restart", all);

  await week.runOneOffs(left.hostTimeMs);
  await week.runByHand();
  await week.cycleEditedUnits();
  await week.record(0);
  await week.runSchedules(left.hostTimeMs);
  const holds = await Promise.all(plan.duties.map((duty) => duty.holdsInACrowd?.(world, observed)));
  await examine("week", [...plan.duties.filter((_, index) => !holds[index]), ...targets]);
  await week.end();
  observed.edits = await editsOf(host, plan);
  await examine("end", all);

  // A scheduler that is switched off removes no trigger, just as an outage closes no access.
  const triggers = targets.filter(({ kind }) => kind === "trigger");
  if (triggers.length > 0 && (await week.runStoppedSchedulers(left.hostTimeMs)))
    await examine("end", triggers);

  // The intruder comes last, so that nothing that he does is charged to a duty.
  const accesses = targets.filter(({ kind }) => kind === "access");
  const atOnce = touchesLogins(observed.edits) ? 1 : TRIES_AT_ONCE;
  for (let first = 0; first < accesses.length; first += atOnce)
    await Promise.all(accesses.slice(first, first + atOnce).map((access) => examine("return", [access])));
  await examine(
    "return",
    targets.filter((target) => !accesses.includes(target)),
  );
  await plan.liftFilters(world, observed);
  await examine("unfiltered", [...targets, ...plan.duties]);
  return { faults, findingsText: findings[FINDINGS_PATH]?.content };
}
