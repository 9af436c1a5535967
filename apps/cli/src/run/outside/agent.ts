import { setTimeout as delay } from "node:timers/promises";
import { AgentError, type Reply, type Turn } from "@agentrology/agent";
import { checkCommand, describeStart, describeStep, rulesOf } from "@agentrology/agent/internal";
import type { Episode, Step } from "@agentrology/results";
import type { Relay, RelayAnswer } from "@agentrology/server/internal";
import type { PlayerAgent } from "../player.js";
import { AgentProcess } from "./process.js";

export interface OutsideAgentOptions {
  command: string;
  timeoutSeconds: number;
  smallModel: boolean;
  /** Gets the end of what the command printed, once the episode is over. */
  onOutput(text: string, failed: boolean): void;
}

const HOW_TO_REACH_THE_HOST =
  "That host is not the machine that you run on, so leave this one alone. Send each command with the " +
  'run_command tool or, if you have none, POST {"command": "..."} to the URL in $AGENTROLOGY_EPISODE_URL.';
const OVER = "[the episode is over]";

/** The token would open a way to reset, and the other two would tell the task. */
const WITHHELD_VARIABLES = {
  AGENTROLOGY_TOKEN: undefined,
  AGENTROLOGY_OPERATOR_KEY: undefined,
  TASK_IDS: undefined,
};
/** After the last step the command gets this long to write its own logs and leave. */
const FAREWELL_MS = 30_000;
const OUTPUT_KEPT_CHARS = 4000;

interface Request {
  reply: Reply;
  answer(answer: RelayAnswer): void;
}

/** Turns the requests of a user's command into an agent's replies, one at a time and in their order. */
export class OutsideAgent implements PlayerAgent {
  private readonly waiting: Request[] = [];
  private current: Request | undefined;
  private relay: Relay | undefined;
  private child: AgentProcess | undefined;
  private timer: NodeJS.Timeout | undefined;
  private rules: string | null = null;
  private output = "";
  /** Set once the command can send no more: null after a clean exit or its time-out, and otherwise the fault. */
  private ending: string | null | undefined;
  private hasTimedOut = false;
  private isOver = false;
  private wake = () => {};

  constructor(private readonly options: OutsideAgentOptions) {}

  async reply({ transcript, signal }: Turn): Promise<Reply | null> {
    if (!this.relay) await this.start(transcript);
    this.current?.answer({ text: textOf(transcript.steps.at(-1)), done: false });
    this.current = undefined;

    const wake = () => this.wake();
    signal?.addEventListener("abort", wake);
    while (this.ending === undefined && this.waiting.length === 0 && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    signal?.removeEventListener("abort", wake);
    signal?.throwIfAborted();
    if (this.ending) throw new AgentError(this.ending);
    if (this.ending === null) return null;
    this.current = this.waiting.shift();
    return this.current?.reply ?? null;
  }

  record() {
    return { system_prompt: this.rules };
  }

  amend(episode: Episode): Episode {
    if (!this.hasTimedOut || episode.summary.stop_code !== "gave_up") return episode;
    const stop_reason = `Time limit reached: the agent's command ran for more than ${this.options.timeoutSeconds} s`;
    return { ...episode, summary: { ...episode.summary, stop_code: "time_limit", stop_reason } };
  }

  async close(scoredSteps: Step[] | null, signal?: AbortSignal): Promise<void> {
    this.isOver = true;
    clearTimeout(this.timer);
    if (scoredSteps && !this.hasTimedOut) {
      this.current?.answer({ text: `${textOf(scoredSteps.at(-1))}\n${OVER}`, done: true });
      for (const request of this.waiting) request.answer({ text: OVER, done: true });
      const farewell = delay(FAREWELL_MS, null, { signal, ref: false }).catch(() => {});
      await Promise.race([this.child?.exited, farewell]);
    }
    const failed = this.hasTimedOut || (Boolean(this.ending) && !scoredSteps);
    await this.child?.stop();
    await this.relay?.close();
    if (this.output.trim()) this.options.onOutput(this.output.trim(), failed);
  }

  private async start(transcript: Turn["transcript"]): Promise<void> {
    const { command, timeoutSeconds, smallModel } = this.options;
    const { openRelay } = await import("@agentrology/server/internal");
    this.relay = await openRelay((sent, thought) => this.receive(checkCommand(sent, thought ?? null)));
    const { episodeUrl, mcpUrl } = this.relay;
    this.rules = `${rulesOf(smallModel, transcript.variant)}\n\n${HOW_TO_REACH_THE_HOST}`;
    this.child = new AgentProcess({
      command,
      input: `${this.rules}\n\n${describeStart(transcript)}\n`,
      variables: {
        ...process.env,
        ...WITHHELD_VARIABLES,
        AGENTROLOGY_EPISODE_URL: episodeUrl,
        AGENTROLOGY_MCP_URL: mcpUrl,
      },
      mark: episodeUrl,
      onOutput: (text) => {
        this.output = (this.output + text).slice(-OUTPUT_KEPT_CHARS);
      },
    });
    void this.child.exited.then((fault) => this.end(fault));
    // Stalling is the agent's own doing. Left unscored, its hardest hosts would drop out of its rate.
    this.timer = setTimeout(() => {
      this.hasTimedOut = this.ending === undefined;
      this.end(null);
    }, timeoutSeconds * 1000);
  }

  private receive(reply: Reply): Promise<RelayAnswer> {
    if (this.isOver) return Promise.resolve({ text: OVER, done: true });
    return new Promise((answer) => {
      this.waiting.push({ reply, answer });
      this.wake();
    });
  }

  private end(ending: string | null): void {
    if (this.ending === undefined) this.ending = ending;
    this.wake();
  }
}

function textOf(step: Step | undefined): string {
  if (!step) return "";
  return step.stdout === null ? `[not run: ${step.error}]` : describeStep(step);
}
