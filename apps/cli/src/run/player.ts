import type { Agent, EpisodeSpec } from "@agentrology/agent";
import type { Episode } from "@agentrology/results";

export interface PlayerAgent extends Agent {
  /** Adds what only the agent knows of why its episode ended. */
  amend?(episode: Episode): Episode;
}

/** Whoever plays a run. It makes a new agent for each episode. */
export interface Player {
  agentFor(spec: EpisodeSpec): PlayerAgent;
  /** True once a person has closed their input. */
  hasLeft?(): boolean;
  close?(): void | Promise<void>;
}
