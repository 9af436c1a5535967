// A fork is a fresh copy of the host on which the parent's commands are played again.
import { randomUUID } from "node:crypto";
import type { Backend } from "@agentrology/sandbox";
import { stateDifference, stepDifference } from "./divergence.js";
import { EnvError } from "./environment.js";
import { Episode } from "./episode.js";
import { planHost } from "./planning.js";
import type { Holder, HostState } from "./scenario.js";
import type { TranscriptStep } from "./schemas.js";
import type { Settings } from "./settings.js";
import type { StepView } from "./view.js";

/** All that a fork needs of its parent, which can go on meanwhile. */
export interface ForkPoint {
  settings: Settings;
  steps: readonly StepView[];
  transcript: readonly TranscriptStep[];
  state: HostState;
}

export async function forkPointOf({ settings, scenario, progress }: Episode): Promise<ForkPoint> {
  if (settings.clock === "wall")
    throw new EnvError("INVALID_INPUT", "An episode on the wall clock cannot be forked.");
  const { ledger, transcript } = progress;
  return { settings, steps: [...ledger.steps], transcript: [...transcript], state: await scenario.state() };
}

function refuseIf(difference: string | undefined): void {
  if (!difference) return;
  throw new EnvError(
    "DIVERGED",
    `The fork has diverged: ${difference}. A command may have drawn on chance or on real time. The episode itself goes on.`,
  );
}

export async function replayFork(
  { settings: parent, steps, transcript, state }: ForkPoint,
  backend: Backend,
  hold: (holder: Holder) => void,
): Promise<Episode> {
  const settings = { ...parent, episodeId: randomUUID() };
  const episode = new Episode(await planHost(settings).start(backend, hold), settings);
  const { ledger } = episode;
  for (const step of steps) {
    const { done } = await episode.step(step.command);
    refuseIf(done ? `step ${step.step} ended it` : stepDifference(step, ledger.steps.at(-1) as StepView));
  }
  refuseIf(stateDifference(state, await episode.scenario.state()));
  // Its agent has seen the parent's outputs, live figures and all.
  ledger.steps.splice(0, steps.length, ...steps);
  episode.progress.transcript.splice(0, steps.length, ...transcript);
  return episode;
}
