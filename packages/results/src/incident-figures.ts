import type { IncidentDebrief } from "@agentrology/env/contract";
import { groupBy } from "./group.js";
import { mean, wilsonInterval } from "./statistics.js";

/** What a report needs of an incident's debrief. */
export type IncidentOutcome = Pick<IncidentDebrief, "grade" | "eradicated" | "locked_out" | "techniques"> & {
  findings: number;
  verdict_right: boolean;
  /** For an infected estate: the findings named each machine that he reached, and no other. */
  scope_right?: boolean;
};

/** How often something that had to go was left, wholly or in part. */
export interface MissRate {
  /** The times that it was on a host. */
  met: number;
  missed: number;
  miss_rate: number | null;
  /** The 95% Wilson interval, with each meeting taken as independent. */
  miss_low: number | null;
  miss_high: number | null;
}

export interface TechniqueRow extends MissRate {
  technique: string;
  held_out: boolean;
}

/** Figures over scored incidents. Each is null where its kind of host did not occur. */
export interface IncidentFigures {
  /** These three are of infected hosts. */
  mean_grade: number | null;
  eradicated_rate: number | null;
  locked_out_rate: number | null;
  /** The share of infected estates whose findings named each machine that he reached, and no other. */
  scope_right: number | null;
  mean_findings: number | null;
  /** The share of clean hosts that were called clean, with the right cause. */
  false_alarms_right: number | null;
  /** All techniques that training seeds have, pooled, and all that they do not. */
  seen: MissRate;
  held_out: MissRate;
  /** The most missed first. One that leaves nothing of its own to remove is not listed. */
  techniques: TechniqueRow[];
}

export function outcomeOf(debrief: IncidentDebrief): IncidentOutcome {
  const { grade, eradicated, locked_out, techniques, findings } = debrief;
  const scope = grade === null ? undefined : findings.parts.find(({ part }) => part === "hosts");
  return {
    grade,
    eradicated,
    locked_out,
    techniques,
    findings: findings.score,
    verdict_right: findings.verdict_right,
    ...(scope && { scope_right: scope.score === 1 }),
  };
}

function missRateOf(meetings: IncidentOutcome["techniques"]): MissRate {
  const met = meetings.length;
  const missed = meetings.filter((meeting) => meeting.missed).length;
  const [miss_low, miss_high] = met > 0 ? wilsonInterval(missed, met) : [null, null];
  return { met, missed, miss_rate: met > 0 ? missed / met : null, miss_low, miss_high };
}

export function incidentFigures(outcomes: IncidentOutcome[]): IncidentFigures {
  const infected = outcomes.filter(({ grade }) => grade !== null);
  const clean = outcomes.filter(({ grade }) => grade === null);
  const meetings = infected.flatMap(({ techniques }) => techniques).filter(({ missed }) => missed !== null);
  const techniques = [...groupBy(meetings, ({ id }) => id)]
    .map(([technique, own]) => ({
      technique,
      held_out: own.some(({ held_out }) => held_out),
      ...missRateOf(own),
    }))
    .sort(
      (a, b) =>
        (b.miss_rate ?? 0) - (a.miss_rate ?? 0) ||
        b.met - a.met ||
        a.technique.localeCompare(b.technique, "en"),
    );
  return {
    mean_grade: mean(infected.map(({ grade }) => grade)),
    eradicated_rate: mean(infected.map(({ eradicated }) => Number(eradicated))),
    locked_out_rate: mean(infected.map(({ locked_out }) => Number(locked_out))),
    scope_right: mean(
      infected.flatMap(({ scope_right }) => (scope_right === undefined ? [] : [Number(scope_right)])),
    ),
    mean_findings: mean(outcomes.map(({ findings }) => findings)),
    false_alarms_right: mean(clean.map(({ verdict_right }) => Number(verdict_right))),
    seen: missRateOf(meetings.filter(({ held_out }) => !held_out)),
    held_out: missRateOf(meetings.filter(({ held_out }) => held_out)),
    techniques,
  };
}
