import { type Environment, playReference } from "@agentrology/env";
import type { ResetOptions } from "@agentrology/env/contract";
import { millisecondsFor, shareOut } from "./figure.js";

/** A series of episodes. */
export interface Workload {
  name: string;
  resetOf(index: number): ResetOptions;
}

const ORIGINAL_TASK_COUNT = 12;

export const DRILLS: Workload = {
  name: "drills",
  resetOf: (index) => ({ task_id: `T${String((index % ORIGINAL_TASK_COUNT) + 1).padStart(2, "0")}` }),
};

export const INCIDENTS: Workload = {
  name: "incidents",
  resetOf: (index) => ({ task_id: `I${(index % 3) + 1}`, seed: index }),
};

export const ESTATES: Workload = { name: "estates", resetOf: (seed) => ({ task_id: "I4", seed }) };

/** The tiers in turn, on one role. */
export const onRole = (role: string): Workload => ({
  name: role,
  resetOf: (index) => ({ ...INCIDENTS.resetOf(index), techniques: [`role:${role}`] }),
});

/** Plays the reference on so many, from `first`, and returns the episodes finished a second. */
export async function playEpisodes(
  envs: Required<Environment>[],
  { resetOf }: Workload,
  count: number,
  { first = 0, announce = false } = {},
): Promise<number> {
  const lead = 2 * envs.length;
  const announceOne = async (env: Required<Environment> | undefined, index: number): Promise<unknown> =>
    announce && index < count && env?.announce([resetOf(first + index)]);
  for (let index = 0; index < lead; index++) await announceOne(envs[0], index);

  const elapsed = await millisecondsFor(() =>
    shareOut(count, envs, async (env, index) => {
      await announceOne(env, index + lead);
      const reset = resetOf(first + index);
      const { result } = await playReference(env, reset);
      if (!result.metadata.success) throw new Error(`The reference failed on ${JSON.stringify(reset)}.`);
    }),
  );
  return count / (elapsed / 1000);
}
