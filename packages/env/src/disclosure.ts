// Decides what the agent and onlookers may know of an episode. Nothing from the plan leaves by another way.
import { debriefOf } from "./debrief.js";
import type { Ledger } from "./ledger.js";
import type { Scenario } from "./scenario.js";
import type { Observation, RewardBreakdown, StepMetadata } from "./schemas.js";
import type { Settings } from "./settings.js";
import type { Debrief, EpisodeView, ThreatView } from "./view.js";

export interface EpisodeRecord {
  settings: Settings;
  scenario: Pick<Scenario, "briefing" | "threats">;
  ledger: Ledger;
}

const TRUNCATIONS = ["max_steps", "time_limit", "gave_up"];

export function describeConditions(conditions: readonly { id: string; weight?: number }[]): string[] {
  return conditions.map(({ id, weight }) => `${id} (${weight})`);
}

/** `open` lifts the disguise. */
function threatsOf({ settings, scenario, ledger }: EpisodeRecord, open: boolean): ThreatView[] {
  if (!open && settings.traits.feedback === "none") return [];
  return scenario.threats.map(({ id, label, difficulty, severity, conditions }, index) => {
    const { grade = 0, neutralised = false } = ledger.assessment.threats[index] ?? {};
    if (open) {
      return {
        threat_id: id,
        label,
        difficulty,
        severity,
        conditions: describeConditions(conditions),
        score: grade,
        neutralised,
      };
    }
    const unknown = { label: "Unidentified threat", difficulty: "Unknown", severity: "UNKNOWN" };
    return { threat_id: `threat-${index + 1}`, ...unknown, conditions: [], score: null, neutralised };
  });
}

export function threatFeedback(record: EpisodeRecord): Pick<Observation, "active_threats" | "threat_status"> {
  const { feedback } = record.settings.traits;
  const threats = threatsOf(record, feedback === "labels");
  return {
    active_threats: feedback === "none" ? null : threats.filter((threat) => !threat.neutralised).length,
    threat_status: threats.map(({ threat_id, label, severity, neutralised }) => ({
      threat_id,
      label,
      severity,
      neutralised,
    })),
  };
}

function isOpen({ settings, ledger }: EpisodeRecord): boolean {
  return settings.traits.feedback === "labels" || ledger.outcome !== undefined;
}

export function metadataOf(
  record: EpisodeRecord,
  step: number,
  breakdown: RewardBreakdown | null,
): StepMetadata {
  const { outcome } = record.ledger;
  const truncated = outcome !== undefined && TRUNCATIONS.includes(outcome.stop_reason);
  return {
    step,
    reward_breakdown: isOpen(record) ? breakdown : null,
    terminated: outcome !== undefined && !truncated,
    truncated,
    ...(outcome && { ...outcome, debrief: debriefOf(record) }),
  };
}

function debriefViewOf(record: EpisodeRecord): Debrief | null {
  const { steps } = record.ledger;
  const { debrief, ...result } = metadataOf(record, steps.length, steps.at(-1)?.reward_breakdown ?? null);
  return debrief ? { ...debrief, result } : null;
}

/** `revealed` is for whoever runs the environment, and never for its agent. */
export function viewOf(record: EpisodeRecord, revealed = false): EpisodeView {
  const { settings, scenario, ledger } = record;
  const open = revealed || isOpen(record);
  const threats = threatsOf(record, open);
  const anonymousIds = (ids: string[]): string[] =>
    threats
      .filter((_, index) => ids.includes(scenario.threats[index]?.id ?? ""))
      .map((threat) => threat.threat_id);
  return {
    episode_id: settings.episodeId,
    task_ids: settings.kind === "incident" ? [settings.tier.id] : settings.tasks.map((task) => task.id),
    variant: settings.variant,
    // The plan follows from the seed.
    seed: open ? settings.seed : null,
    max_steps: settings.maxSteps,
    briefing: scenario.briefing,
    done: ledger.outcome !== undefined,
    health: open ? ledger.assessment.health : null,
    active_threats:
      open || settings.traits.feedback !== "none"
        ? threats.filter((threat) => !threat.neutralised).length
        : null,
    threats,
    steps: ledger.steps.map((step) =>
      open
        ? step
        : { ...step, reward_breakdown: null, neutralised_threats: anonymousIds(step.neutralised_threats) },
    ),
    ...(ledger.finish && {
      finish: { reward: ledger.finish.reward, reward_breakdown: ledger.finish.breakdown },
    }),
    debrief: debriefViewOf(record),
  };
}
