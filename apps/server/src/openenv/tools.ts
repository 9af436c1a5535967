import { actionSchema, type Observation, type StepResult } from "@agentrology/env/contract";
import { z } from "zod";
import { parseInput } from "../errors.js";
import type { Session } from "../sessions/session.js";
import { briefMetadata } from "./envelope.js";

export const RUN_COMMAND = {
  name: "run_command",
  description:
    "Run one shell command on the host under investigation and get its output. Each call is one step, " +
    "in a new bash with no terminal. The command `exit` ends the episode.",
  input: z.strictObject({ command: actionSchema.shape.command }),
};

export function listTools(): { name: string; description: string; inputSchema: object }[] {
  const { name, description, input } = RUN_COMMAND;
  return [{ name, description, inputSchema: z.toJSONSchema(input) }];
}

export type ToolOutput = Observation & Omit<StepResult, "observation">;

export function toToolOutput({ observation, ...rest }: StepResult): ToolOutput {
  return { ...observation, ...rest, metadata: briefMetadata(rest.metadata) };
}

/** A tool call cannot reset in OpenEnv, so a session that has never had an episode gets the default one. */
export async function runCommand(session: Session, input: unknown): Promise<StepResult> {
  const action = parseInput(actionSchema, input);
  const hadEpisode = await session.run(async () => session.lastReset !== undefined);
  if (!hadEpisode) await session.reset();
  return session.step(action);
}

export function toToolResult(result: StepResult): object {
  const data = toToolOutput(result);
  const content = [{ type: "text", text: JSON.stringify(data) }];
  return { content, structured_content: data, meta: null, data, is_error: false };
}
