import { referenceGuide } from "@agentrology/env";
import type { ResetOptions } from "@agentrology/env/contract";
import type { Reference } from "@agentrology/web/api";
import type { ServerContext } from "../context.js";

const AMPLE_STEPS = 1000;

async function play(server: ServerContext, reset: ResetOptions): Promise<Reference & { solved: boolean }> {
  const guide = referenceGuide({ reset, tasks: server.tasks, techniques: server.techniques });
  const env = server.createEnvironment(() => {});
  try {
    const played: Reference = { commands: [], reasons: [] };
    let result = await env.reset(reset);
    while (!result.done) {
      const { command, reason = null } = guide(result.observation);
      played.commands.push(command);
      played.reasons.push(reason);
      result = await env.step({ command });
    }
    return { ...played, solved: result.metadata.success === true };
  } finally {
    await env.close();
  }
}

/** Plays the reference on a fresh copy of the host, within the episode's budget unless that is too small for it. */
export async function referenceFor(server: ServerContext, episode: ResetOptions): Promise<Reference> {
  const { task_id, variant, seed, techniques, dials, host_time, max_steps } = episode;
  const host = { task_id, variant, seed, techniques, dials, host_time };
  const inBudget = await play(server, { ...host, max_steps });
  const { commands, reasons } = inBudget.solved
    ? inBudget
    : await play(server, { ...host, max_steps: AMPLE_STEPS });
  return { commands, reasons };
}
