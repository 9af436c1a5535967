import {
  describeStart,
  describeStep,
  MAX_UNUSABLE_REPLIES,
  type ParsedReply,
  Recorder,
  replyInstruction,
} from "@agentrology/agent/internal";
import type { Observation, StepMetadata, StepResult } from "@agentrology/env/contract";
import type { PromptSettings } from "@agentrology/results";
import { Failure } from "../errors.js";
import type { Companion, Session } from "../sessions/session.js";

export interface Turn {
  text: string;
  done: boolean;
  observation: Observation | null;
  metadata: StepMetadata | null;
}

export function openingOf(reset: StepResult, max_steps: number): string {
  const recorder = new Recorder();
  recorder.begin(reset);
  return [
    describeStart({ reset_observation: reset.observation, max_steps, steps: [] }),
    ...recorder.steps.map((step) => `You have already run:\n$ ${step.command}\n${describeStep(step)}`),
  ].join("\n\n");
}

/** An episode in the words, and by the turn rules, of `agentrology run`. */
export class Conversation implements Companion {
  private unusableInARow = 0;

  constructor(
    private readonly session: Session,
    private readonly prompt: PromptSettings,
    private readonly maxSteps: number,
    private turns: number,
  ) {}

  copier(): (fork: Session) => Conversation {
    const { prompt, maxSteps, turns } = this;
    return (fork) => new Conversation(fork, prompt, maxSteps, turns);
  }

  async take(reply: ParsedReply): Promise<Turn> {
    if (this.session.view()?.done) throw new Failure("NO_EPISODE", "The episode has ended.");
    const { command } = reply;
    const thought = command === undefined ? undefined : reply.thought;
    const result = command === undefined ? undefined : await this.session.step({ command, thought });
    const text = result
      ? describeStep(new Recorder().add(reply, result))
      : `${reply.problem} ${replyInstruction(this.prompt)}`;

    this.unusableInARow = result ? 0 : this.unusableInARow + 1;
    const isSpent = ++this.turns >= this.maxSteps || this.unusableInARow >= MAX_UNUSABLE_REPLIES;
    const last = isSpent && !result?.done ? await this.session.finish() : result;
    return {
      text,
      done: last?.done ?? false,
      observation: result?.observation ?? null,
      metadata: last?.metadata ?? null,
    };
  }
}
