// Brings a host to where its agent takes over: planted, and with any prefix played.
import { EnvError } from "./environment.js";
import { Episode, type Progress } from "./episode.js";
import { planHost } from "./planning.js";
import type { Planned, Scenario } from "./scenario.js";
import type { Settings } from "./settings.js";

export interface Opening {
  scenario: Scenario;
  /** Set if a prefix has been played. */
  progress?: Progress;
}

async function playPrefix(scenario: Scenario, settings: Settings): Promise<Progress> {
  const episode = new Episode(scenario, settings);
  try {
    for (const [index, command] of settings.prefix.entries()) {
      const { done, metadata } = await episode.step(command);
      if (done)
        throw new EnvError(
          "INVALID_INPUT",
          `Command ${index + 1} of the prefix ends the episode (${metadata.stop_reason}). A prefix must leave it running.`,
        );
    }
    return episode.progress;
  } catch (error) {
    episode.stopClock();
    throw error;
  }
}

export function planOpening(settings: Settings): Planned<Opening> {
  const { memoryBytes, start } = planHost(settings);
  return {
    memoryBytes,
    async start(backend, hold) {
      const scenario = await start(backend, hold);
      return {
        scenario,
        ...(settings.prefix.length > 0 && { progress: await playPrefix(scenario, settings) }),
      };
    },
  };
}
