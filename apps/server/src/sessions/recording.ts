import { Recorder } from "@agentrology/agent/internal";
import { type Action, type EpisodeView, type StepResult, tidyDials } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import type { ResetRequest } from "../openenv/envelope.js";

const BENCHMARK = "recording";
const DEFAULT_LABEL = "unlabelled";

/** The episode that a fork came from. */
export interface Parent {
  id: string;
  thoughts: readonly Action["thought"][];
}

/** Follows one episode of a session, and hands over its record when it has a score. */
export class Recording {
  private readonly recorder = new Recorder();
  private readonly prefixSteps: number;

  constructor(
    private readonly save: (episode: Episode) => void,
    private readonly request: ResetRequest,
    reset: StepResult,
    private readonly parent?: Parent,
  ) {
    this.recorder.begin(reset, parent?.thoughts);
    this.prefixSteps = this.recorder.steps.length;
  }

  get thoughts(): Action["thought"][] {
    return this.recorder.steps.map(({ thought }) => thought);
  }

  /** `action` is null for a finish. `view` tells the task and the seed only once the episode is over. */
  add(action: Action | null, result: StepResult, view: () => EpisodeView | null): void {
    if (action) this.recorder.add({ command: action.command, thought: action.thought }, result);
    const ended = result.done ? view() : null;
    if (!ended) return;
    const { time_limit_s, techniques, reward, clock, label } = this.request;
    const dials = tidyDials(this.request.dials);
    const spec = {
      task: ended.task_ids.join("+"),
      seed: ended.seed ?? 0,
      variant: ended.variant,
      max_steps: ended.max_steps,
      time_limit_s: time_limit_s ?? null,
      ...(techniques?.length && { techniques }),
      ...(dials && { dials }),
      ...(reward && { reward }),
      ...(clock && { clock }),
      episode_id: ended.episode_id,
      ...(this.parent && { parent: this.parent.id }),
      ...(this.prefixSteps > 0 && { prefix_steps: this.prefixSteps }),
    };
    const labels = { benchmark: BENCHMARK, model: label?.trim() || DEFAULT_LABEL, api_base_url: null };
    this.save(this.recorder.finish(spec, labels, { code: result.metadata.stop_reason ?? "gave_up", result }));
  }
}
