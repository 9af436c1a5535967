import { createInterface } from "node:readline";
import type { Agent } from "@agentrology/agent";
import { checkCommand, describeStart, describeStep } from "@agentrology/agent/internal";
import { printNote, safeText } from "../shared/output.js";
import type { Player } from "./player.js";

/** A person at a prompt. They see what a model sees, and a line that they type is one step. */
export function openPrompt(): Player {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // The iterator keeps lines that are piped in before they are asked for.
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  let hasLeft = false;
  terminal.on("close", () => {
    isOpen = false;
  });
  // At a terminal, readline takes Ctrl-C for itself.
  terminal.on("SIGINT", () => process.kill(process.pid, "SIGINT"));

  async function ask(prompt: string): Promise<string | null> {
    while (true) {
      if (isOpen && process.stdin.isTTY) {
        terminal.setPrompt(prompt);
        terminal.prompt();
      }
      const { done, value } = await lines.next();
      hasLeft = done === true;
      if (done) return null;
      const { problem } = checkCommand(value, null);
      if (problem === undefined) return value;
      if (value.trim() !== "") printNote(problem);
    }
  }

  const person: Agent = {
    async reply({ transcript, signal }) {
      const { steps, max_steps } = transcript;
      const last = steps.at(-1);
      printNote(safeText(last ? describeStep(last) : describeStart(transcript)));
      const leave = () => terminal.close();
      signal?.addEventListener("abort", leave);
      const command = await ask(`${steps.length + 1}/${max_steps} # `);
      signal?.removeEventListener("abort", leave);
      return command === null ? null : { command };
    },
  };
  return { agentFor: () => person, hasLeft: () => hasLeft, close: () => terminal.close() };
}
