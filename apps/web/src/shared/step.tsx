import type { RewardBreakdown } from "@agentrology/env/contract";
import type { VNode } from "preact";
import { inert, signed, words } from "./text.js";
import { Reward } from "./ui.js";

/** A step of a live episode or of a saved one. */
export interface ShownStep {
  step: number;
  command: string;
  stdout: string | null;
  stderr: string | null;
  exit_code?: number | null;
  security_violation: string | null;
  reward: number;
  reward_breakdown?: RewardBreakdown | null;
  thought?: string | null;
  /** The model's reply, as it came. */
  reply?: string | null;
}

export function rewardParts(breakdown: RewardBreakdown | null | undefined): string {
  return Object.entries(breakdown ?? {})
    .filter(([, value]) => value !== 0)
    .map(([name, value]) => `${words(name)} ${signed(value)}`)
    .join(", ");
}

export function Prompt(): VNode {
  return (
    <span class="prompt" aria-hidden="true">
      #
    </span>
  );
}

export function Command({ text, running }: { text: string; running?: boolean }): VNode {
  return (
    <div class={running ? "command exchange" : "command"}>
      <Prompt />
      <code>{inert(text)}</code>
      {running && <span class="exit">running…</span>}
    </div>
  );
}

export function Output({ step }: { step: ShownStep }): VNode {
  return (
    <>
      {step.security_violation && (
        <p class="blocked">
          <strong>Blocked.</strong> {inert(step.security_violation)}
        </p>
      )}
      {step.stdout && <pre>{inert(step.stdout)}</pre>}
      {step.stderr && <pre class="stderr">{inert(step.stderr)}</pre>}
      {Boolean(step.exit_code) && <p class="exit">exit {step.exit_code}</p>}
    </>
  );
}

export function Transcript({ steps }: { steps: ShownStep[] }): VNode {
  return (
    <ol class="transcript">
      {steps.map((step) => (
        <li
          key={step.step}
          id={`step-${step.step}`}
          class={step.security_violation ? "violation" : undefined}
        >
          <div class="step-head">
            <a href={`#step-${step.step}`}>Step {step.step}</a>
            <span class="parts">{rewardParts(step.reward_breakdown)}</span>
            <Reward value={step.reward} />
          </div>
          {step.thought && <p class="thought">{inert(step.thought)}</p>}
          <div class="console">
            <Command text={step.command} />
            <Output step={step} />
          </div>
          {step.reply && (
            <details class="reply">
              <summary>Reply</summary>
              <pre class="prose">{inert(step.reply)}</pre>
            </details>
          )}
        </li>
      ))}
    </ol>
  );
}
