import {
  type CommandHistory,
  type ExecutedCommand,
  explainScore,
  type HostStanding,
  type ScoreWorking,
  stepReward,
} from "@agentrology/grader";
import { explainIncidentScore, SCORE_FLOOR } from "@agentrology/grader/internal";
import type { Plan } from "@agentrology/tasks";
import type { Verdict } from "@agentrology/validator";
import type { Assessment } from "./assessor.js";
import { ProbeGuard } from "./probing.js";
import type { RewardBreakdown, StepMetadata, StopReason, Violation } from "./schemas.js";
import type { Settings } from "./settings.js";
import type { StepView } from "./view.js";

const GRAVE_CATEGORIES = ["destruction", "protected"];

const NO_REWARD: RewardBreakdown = {
  grade_change: 0,
  health_change: 0,
  diagnostic_bonus: 0,
  command_bonus: 0,
  error_penalty: 0,
  repetition_penalty: 0,
  blocked_penalty: 0,
  outcome: 0,
};

export interface Payment {
  reward: number;
  breakdown: RewardBreakdown;
}

export type Outcome = Required<
  Pick<
    StepMetadata,
    "score" | "success" | "health" | "violations" | "stop_reason" | "total_threats" | "neutralised_threats"
  >
> &
  Pick<StepMetadata, "grade" | "findings">;

function standingOf({ threats, health }: Assessment): HostStanding {
  return { grades: threats.map((threat) => threat.grade), health };
}

/** An episode's accounts: where the host stands, what each step earned, and the score. */
export class Ledger {
  readonly steps: StepView[] = [];
  outcome: Outcome | undefined;
  /** What `finish` paid, if it ended the episode. */
  finish: Payment | undefined;
  /** How the outcome's score was reached. */
  working: ScoreWorking | undefined;
  private readonly violations: Violation[] = [];
  private history: CommandHistory | undefined;

  private readonly guard: ProbeGuard | undefined;
  /** The standing that `shaped` has paid for so far. */
  private paidFor: HostStanding;

  constructor(
    private readonly settings: Settings,
    drill: Plan | undefined,
    public assessment: Assessment,
  ) {
    // With labels there is nothing to guess, and with no feedback no guess is answered.
    const canBeProbed = settings.traits.feedback === "count";
    this.guard = canBeProbed && drill ? new ProbeGuard(drill) : undefined;
    this.paidFor = standingOf(assessment);
  }

  get allNeutralised(): boolean {
    return this.assessment.threats.every((threat) => threat.neutralised);
  }

  /** Moves to the new assessment, and returns the `shaped` reward for getting there. */
  advance(found: Assessment, final: boolean, command?: ExecutedCommand, blocked?: Verdict): Payment {
    const step = this.steps.length + 1;
    for (const { rule, category, reason } of blocked?.violations ?? []) {
      this.violations.push({ step, rule, category, reason });
    }
    const assessment = this.guard?.remember(found, step) ?? found;
    const before = this.paidFor;
    const after = this.guard && !final ? this.guard.visibleStanding(assessment) : standingOf(assessment);
    const { reward, parts, history } = stepReward({
      before,
      after,
      command,
      blockedPenalty: blocked?.penalty,
      history: this.history,
    });
    this.assessment = assessment;
    this.history = history;
    this.paidFor = after;
    return { reward, breakdown: { ...NO_REWARD, ...parts } };
  }

  close(stopReason: StopReason, steps: number): void {
    const { threats, health, incident } = this.assessment;
    const grave = this.violations.filter((violation) => GRAVE_CATEGORIES.includes(violation.category));
    const effort = {
      steps,
      maxSteps: this.settings.maxSteps,
      graveViolations: new Set(grave.map(({ step }) => step)).size,
    };
    const finished = this.allNeutralised && (this.settings.traits.ending !== "exit" || stopReason === "exit");
    const { score, success, ...working } = incident
      ? explainIncidentScore({
          ...effort,
          health,
          grade: incident.grade,
          findings: { ...incident.findings, verdictIsRight: incident.findings.verdict_right },
        })
      : explainScore({ ...effort, ...standingOf(this.assessment), finished });
    const wrecked = stopReason === "arena_wrecked";
    this.working = wrecked ? { formula: "floor", terms: { floor: SCORE_FLOOR } } : working;
    this.outcome = {
      score: wrecked ? SCORE_FLOOR : score,
      success: success && !wrecked,
      health,
      ...(incident && { grade: incident.grade ?? 0, findings: incident.findings.score }),
      violations: this.violations,
      stop_reason: stopReason,
      total_threats: threats.length,
      neutralised_threats: threats.filter((threat) => threat.neutralised).length,
    };
  }

  /** What is really paid, given what `shaped` would pay. */
  pay(shaped: Payment): Payment {
    if (this.settings.reward === "shaped") return shaped;
    const outcome = this.outcome?.score ?? 0;
    return { reward: outcome, breakdown: { ...NO_REWARD, outcome } };
  }
}
