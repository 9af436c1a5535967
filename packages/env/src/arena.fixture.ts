import { onTestFinished } from "vitest";
import { createLocalEnvironment, openBackend } from "./index.js";

export const backend = await openBackend({ kind: "local" });

/** Starts an episode that is closed when the test ends. */
export async function start(reset, options = {}) {
  const env = createLocalEnvironment({ backend, ...options });
  onTestFinished(() => env.close());
  const first = await env.reset(typeof reset === "string" ? { task_id: reset } : reset);
  const step = (command) => env.step({ command });
  return {
    env,
    first,
    step,
    stdout: async (command) => (await step(command)).observation.stdout.trim(),
    grade: () => env.view().threats[0].score,
    /** Ends the episode, and names the conditions that it left unmet. */
    async unmet() {
      if (!env.view().done) await step("exit");
      const findings = env.view().debrief.threats.flatMap((threat) => threat.conditions);
      return findings.filter((finding) => !finding.met).map((finding) => finding.id);
    },
  };
}
