// Turns the aftermath into grades, and into the story that the debrief tells.

import { scoreFindings } from "@agentrology/grader/internal";
import type { IncidentPlan, Target, Tier } from "@agentrology/incidents";
import { OTHER_THREATS, shows } from "@agentrology/incidents/internal";
import { type Assessment, withDamage } from "../assessor.js";
import type { IncidentDebrief } from "../debrief-schemas.js";
import type { Threat } from "../scenario.js";
import type { StepView } from "../view.js";
import type { Returns } from "./actors.js";
import type { Aftermath } from "./aftermath.js";

const NOT_EXAMINED = "The week after was not played.";

const dated = <Event extends { timeMs: number }>({ timeMs, ...rest }: Event) => ({
  time: new Date(timeMs).toISOString(),
  ...rest,
});

const weightOf = (targets: Target[]): number => targets.reduce((total, { weight }) => total + weight, 0);

export interface Standing {
  plan: IncidentPlan;
  returns: Returns;
}

export const targetsOn = ({ plan, returns }: { plan: { targets: Target[] }; returns: Returns }): Target[] =>
  plan.targets.filter((target) => !target.onReturn || returns.added.has(target));

/** A technique that only changes how others look leaves no target of its own. What he adds later comes last. */
function byTechnique(targets: Target[]): [id: string, targets: Target[]][] {
  const inOrder = targets.toSorted((a, b) => Number(a.onReturn ?? false) - Number(b.onReturn ?? false));
  const ids = new Set(inOrder.map(({ technique }) => technique));
  return [...ids].map((id) => [id, targets.filter(({ technique }) => technique === id)]);
}

export function threatsOf(
  all: Target[],
  { difficulty, severity }: Tier,
  { techniques }: IncidentPlan,
): Threat[] {
  const labels = new Map([
    ...Object.entries(OTHER_THREATS),
    ...techniques.map(({ id, label }) => [id, label] as const),
  ]);
  return byTechnique(all).map(([id, targets]) => ({
    id,
    label: labels.get(id) ?? id,
    difficulty,
    severity,
    approach: [...new Set(targets.flatMap(({ trail }) => trail.map(({ reason }) => reason)))].join(" "),
    conditions: targets,
  }));
}

/** With no aftermath, nothing has been shown to be put right. */
export function assess(stage: Standing, aftermath?: Aftermath, steps: readonly StepView[] = []): Assessment {
  const { plan, returns } = stage;
  const all = targetsOn(stage);
  const faultOf = (target: Target): string | undefined =>
    aftermath ? aftermath.faults.get(target) : NOT_EXAMINED;
  const shareMet = (targets: Target[]): number =>
    Number((weightOf(targets.filter((target) => !faultOf(target))) / weightOf(targets)).toFixed(6));
  const allMet = (...kinds: Target["kind"][]): boolean =>
    !all.some((target) => kinds.includes(target.kind) && faultOf(target));

  const threats = byTechnique(all).map(([, targets]) => ({
    grade: shareMet(targets),
    neutralised: !targets.some(faultOf),
    findings: targets.map((target) => ({
      id: target.id,
      met: !faultOf(target),
      reason: faultOf(target) ?? `Dealt with: ${target.what}.`,
    })),
  }));
  const broken = plan.duties.flatMap((duty) => {
    const reason = aftermath?.faults.get(duty);
    return reason ? [{ id: duty.id, met: false, reason }] : [];
  });

  const { verdictIsRight, ...findings } = scoreFindings(aftermath?.findingsText, plan.key);
  const incident: IncidentDebrief = {
    role: plan.role,
    // To let him in and clear up after him earns nothing.
    grade: all.length > 0 ? shareMet(all.filter((target) => !target.onReturn || faultOf(target))) : null,
    eradicated: allMet("process", "payload", "trigger"),
    locked_out: allMet("access"),
    findings: { ...findings, verdict_right: verdictIsRight },
    techniques: [...new Map(plan.techniques.map(({ id, heldOut }) => [id, heldOut]))].map(([id, heldOut]) => {
      const own = all.filter(({ technique }) => technique === id);
      return {
        id,
        held_out: heldOut,
        missed: own.length > 0 ? own.some((target) => faultOf(target) && !returns.putBack.has(target)) : null,
      };
    }),
    timeline: plan.timeline.map(dated),
    footholds: all.map((target) => ({
      id: target.id,
      ...(target.machine && { machine: target.machine }),
      kind: target.kind,
      what: target.what,
      trail: target.trail,
      remedy: target.remedies[0] ?? null,
      seen_at_step: steps.find((step) => shows(target.signs, step))?.step ?? null,
      removed: !faultOf(target),
      ...(returns.putBack.has(target) && { put_back: true }),
    })),
    duties: aftermath ? plan.duties.map((duty) => ({ id: duty.id, kept: !aftermath.faults.has(duty) })) : [],
    returned_at_steps: [...returns.minutes],
    ...(plan.estate && {
      estate: {
        machines: plan.machines.map(({ name, role }) => ({
          name,
          role,
          reached: plan.estate?.path.some(({ machine }) => machine === name) ?? false,
        })),
        path: plan.estate.path.map(dated),
        came_back: (aftermath?.spread ?? []).map(({ target, from, by }) => ({
          from,
          machine: target.machine ?? "",
          technique: by,
        })),
      },
    }),
  };
  return { ...withDamage(threats, broken), incident };
}
