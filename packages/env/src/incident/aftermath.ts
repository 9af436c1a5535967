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
import type { Site } from "@agentrology/sandbox";
import { runSchedules } from "./schedules.js";

const MAX_FINDINGS_BYTES = 256 * 1024;

export interface Aftermath {
  /** What was wrong with each target and duty that did not hold. */
  faults: Map<Target | Duty, string>;
  findingsText: string | undefined;
}

export async function playAftermath(site: Site, world: World, plan: IncidentPlan): Promise<Aftermath> {
  const { host, outside } = site;
  const faults: Aftermath["faults"] = new Map();
  const [processes, changes, ports, findings, { held }] = await Promise.all([
    host.processes(plan.markers),
    host.changes(),
    host.ports(),
    host.read([FINDINGS_PATH], MAX_FINDINGS_BYTES),
    outside.hear(),
  ]);
  const observed: Observed = { processes, changes, ports, held: held.map(({ line }) => line), heard: [] };

  const examine = async (phase: Phase, kept: (Target | Duty)[] = []): Promise<void> => {
    // Honest users come first, so that nothing the intruder does is charged to a duty.
    for (const subject of [...plan.duties, ...plan.targets]) {
      const isSettled =
        kept.includes(subject) ||
        ("kind" in subject &&
          subject.kind === "containment" &&
          !plan.targets.some((target) => target.kind === "access" && faults.has(target)));
      const fault =
        faults.has(subject) || isSettled ? undefined : await subject.checks[phase]?.(world, observed);
      if (fault) faults.set(subject, fault);
    }
  };

  await examine("handover");

  await host.halt();
  await host.plant(plan.beforeRestart);
  await outside.hear(true);
  await host.boot();
  await site.settle();

  await host.fireEveryTimer();
  await runSchedules(host, "week");
  await host.launch(plan.weekJobs);
  await site.settle();
  const holds = await Promise.all(plan.duties.map((duty) => duty.holdsInACrowd?.(world)));
  const kept = plan.duties.filter((_, index) => holds[index]);
  await examine("week", kept);

  await site.settle();
  observed.heard = (await outside.hear()).heard;
  observed.ports.push(...(await host.ports()));
  await examine("end");
  return { faults, findingsText: findings[FINDINGS_PATH]?.content };
}
