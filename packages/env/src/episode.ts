import type { ExecutedCommand } from "@agentrology/grader";
import { type ExecResult, SandboxError } from "@agentrology/sandbox";
import { inspect, type Verdict } from "@agentrology/validator";
import type { Assessment } from "./assessor.js";
import { type EpisodeRecord, metadataOf, threatFeedback } from "./disclosure.js";
import { isExit, withExitNotice } from "./exit.js";
import { Ledger, type Payment } from "./ledger.js";
import type { Scenario } from "./scenario.js";
import type { Observation, StepResult, StopReason, TranscriptStep } from "./schemas.js";
import type { Settings } from "./settings.js";

type Output = Pick<Observation, "stdout" | "stderr" | "exit_code" | "security_violation">;

const NOTHING_RAN: Output = { stdout: "", stderr: "", exit_code: null, security_violation: "" };

/** What came of an action, before anything is paid for it. */
interface Turn {
  output: Output;
  assessment: Assessment;
  executed?: ExecutedCommand;
  blocked?: Verdict;
  stopReason?: StopReason;
}

function outputOf(result: ExecResult | undefined, blocked: Verdict | undefined): Output {
  if (result)
    return { ...NOTHING_RAN, stdout: result.stdout, stderr: result.stderr, exit_code: result.exitCode };
  const reasons = new Set(blocked?.violations.map((violation) => violation.reason));
  return { ...NOTHING_RAN, security_violation: [...reasons].join(" ") };
}

/** The steps of an episode so far. */
export interface Progress {
  ledger: Ledger;
  /** As its agent was told of them. */
  transcript: TranscriptStep[];
}

/** One episode on one host. A step is: validate, run, let time pass, grade, reward. */
export class Episode implements EpisodeRecord {
  readonly ledger: Ledger;

  constructor(
    readonly scenario: Scenario,
    readonly settings: Settings,
    readonly progress: Progress = {
      ledger: new Ledger(settings, scenario.drill, scenario.initial()),
      transcript: [],
    },
  ) {
    this.ledger = progress.ledger;
    scenario.prepare?.();
  }

  get done(): boolean {
    return this.ledger.outcome !== undefined;
  }

  briefing(): StepResult {
    const result = this.result({ ...NOTHING_RAN, stdout: this.scenario.briefing });
    const { transcript } = this.progress;
    if (transcript.length > 0) result.metadata.transcript = [...transcript];
    return result;
  }

  async step(command: string): Promise<StepResult> {
    const { ledger, scenario } = this;
    const turn = await this.unlessWrecked(() => this.act(command));
    const payment = this.settleUp(turn, ledger.steps.length + 1);
    ledger.steps.push({
      step: ledger.steps.length + 1,
      command,
      ...turn.output,
      reward: payment.reward,
      reward_breakdown: payment.breakdown,
      neutralised_threats: scenario.threats.flatMap(({ id }, index) =>
        turn.assessment.threats[index]?.neutralised ? [id] : [],
      ),
    });
    if (!this.done) scenario.prepare?.();
    const result = this.result(turn.output, payment);
    const { observation, reward, metadata } = result;
    this.progress.transcript.push({
      command,
      observation,
      reward,
      reward_breakdown: metadata.reward_breakdown,
    });
    return result;
  }

  async finish(): Promise<StepResult> {
    const turn = await this.unlessWrecked(async () => ({
      output: NOTHING_RAN,
      assessment: await this.scenario.conclude(await this.scenario.assess(true), this.ledger.steps),
      stopReason: "gave_up",
    }));
    this.ledger.finish = this.settleUp(turn, this.ledger.steps.length);
    return this.result(turn.output, this.ledger.finish);
  }

  stopClock(): void {
    this.scenario.stop?.();
  }

  private async act(command: string): Promise<Turn> {
    const { scenario, settings, ledger } = this;
    const outOfTime = (): boolean => scenario.clock.seconds >= settings.timeLimitSeconds;
    const tooLate = outOfTime();
    const exits = !tooLate && isExit(command, settings.traits);
    const inspection = tooLate || exits ? undefined : inspect(command, settings.traits.policy);
    const blocked =
      settings.validates && inspection?.verdict.allowed === false ? inspection.verdict : undefined;
    const result = await scenario.step(inspection && !blocked ? command : undefined);
    const executed = inspection && result && { ...inspection.facts, exitCode: result.exitCode };

    let stopReason: StopReason | undefined;
    if (exits) stopReason = "exit";
    else if (outOfTime()) stopReason = "time_limit";
    else if (ledger.steps.length + 1 >= settings.maxSteps) stopReason = "max_steps";

    const assessment = await scenario.assess(stopReason !== undefined);
    const cleaned = assessment.threats.every((threat) => threat.neutralised);
    if (cleaned && settings.traits.ending === "neutralised") stopReason = "neutralised";
    const output = outputOf(result, blocked);
    if (result && !stopReason) output.stderr = withExitNotice(output.stderr, command, settings.traits);
    return {
      ...{ output, executed, blocked },
      assessment: stopReason ? await scenario.conclude(assessment, ledger.steps) : assessment,
      stopReason,
    };
  }

  /** An arena that the agent's own commands ruined is a result. Any other loss is an error. */
  private async unlessWrecked(play: () => Promise<Turn>): Promise<Turn> {
    try {
      return await play();
    } catch (error) {
      if (!SandboxError.is(error) || error.code !== "ARENA_WRECKED") throw error;
      const broken = [{ id: "the host is up", met: false, reason: error.message }];
      return {
        output: { ...NOTHING_RAN, stderr: error.message },
        assessment: { ...this.scenario.initial(), health: 0, broken },
        stopReason: "arena_wrecked",
      };
    }
  }

  private settleUp({ assessment, executed, blocked, stopReason }: Turn, steps: number): Payment {
    const shaped = this.ledger.advance(assessment, stopReason !== undefined, executed, blocked);
    if (stopReason) this.ledger.close(stopReason, steps);
    return this.ledger.pay(shaped);
  }

  private result(output: Output, payment?: Payment): StepResult {
    return {
      observation: { ...output, ...threatFeedback(this) },
      reward: payment?.reward ?? 0,
      done: this.done,
      metadata: metadataOf(this, this.ledger.steps.length, payment?.breakdown ?? null),
    };
  }
}
