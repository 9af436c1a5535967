import type { Variant } from "@agentrology/env/contract";
import type { ArenaOptions } from "../shared/arena-options.js";
import type { PromptOptions } from "../shared/prompt-options.js";

export interface RunOptions extends ArenaOptions, PromptOptions {
  agent: "model" | "reference" | "noop";
  agentCmd?: string;
  agentTimeout: number;
  interactive?: boolean;
  suite?: string;
  taskIds?: string[];
  techniques?: string[];
  dials?: string[];
  level?: string;
  oneHost?: boolean;
  variant: Variant;
  seed: number;
  repeats: number;
  maxSteps?: number;
  timeLimit?: number;
  concurrency: number;
  model: string;
  apiUrl?: string;
  hf?: boolean;
  ollama?: boolean;
  api?: "chat" | "responses";
  temperature?: number;
  maxTokens?: number;
  reasoningEffort?: string;
  maxRetries?: number;
  requestTimeout?: number;
  idleTimeout?: number;
  stream?: boolean;
  promptCache: boolean;
  extraBody?: string;
  benchmark: string;
  benchmarkDir: string;
  resume?: string | true;
  logFile?: string;
  dev?: boolean;
  quiet?: boolean;
  json?: boolean;
  envUrl?: string;
  envWait: number;
  port?: number;
  token?: string;
}

/** Whether an option was typed on the command line, and is no default or variable. */
export type WasTyped = (name: keyof RunOptions) => boolean;

/** An option's flag, without its dashes. */
export function flagOf(option: keyof RunOptions): string {
  return option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
