import { type Agent, createChatModel, type EpisodeSpec, modelAgent, noopAgent } from "@agentrology/agent";
import type { ExtraBody } from "@agentrology/agent/internal";
import { type Additions, referenceGuide } from "@agentrology/env";
import { tasksOnHost } from "@agentrology/results/internal";
import { type Endpoint, isOllama } from "./endpoint.js";
import type { RunOptions } from "./options.js";
import { OutsideAgent } from "./outside/agent.js";
import { openPrompt } from "./person.js";
import type { Plan } from "./plan.js";
import type { Player } from "./player.js";

export interface PlayerOptions {
  plan: Plan;
  options: RunOptions;
  /** Null unless a model plays. */
  endpoint: Endpoint | null;
  extraBody: ExtraBody;
  own: Additions;
  onNotice: (message: string) => void;
  /** For text that may hold a key, and so stays out of the log. */
  onAside: (text: string) => void;
}

/** Its reasons are recorded as thoughts, which `export --reasoning` writes out. */
function referenceAgent({ task, seed, techniques, dials, max_steps }: EpisodeSpec, own: Additions): Agent {
  const reset = { task_id: tasksOnHost(task), seed, techniques, dials, max_steps };
  const guide = referenceGuide({ ...own, reset });
  return {
    async reply({ observation }) {
      const { command, reason } = guide(observation);
      return { command, thought: reason };
    },
  };
}

export function createPlayer({
  plan: { header, settings },
  options,
  endpoint,
  extraBody,
  own,
  onNotice,
  onAside,
}: PlayerOptions): Player {
  if (endpoint) {
    const model = createChatModel({
      baseUrl: endpoint.baseUrl,
      apiKey: endpoint.apiKey,
      model: header.model,
      api: settings.api ?? undefined,
      temperature: settings.temperature ?? undefined,
      maxTokens: settings.max_tokens ?? undefined,
      reasoningEffort: settings.reasoning_effort ?? undefined,
      maxRetries: options.maxRetries,
      timeoutMs: options.requestTimeout && options.requestTimeout * 1000,
      idleTimeoutMs: options.idleTimeout && options.idleTimeout * 1000,
      stream: options.stream ?? settings.stream ?? undefined,
      promptCache: options.promptCache,
      extraBody,
      provider: isOllama(options, endpoint.baseUrl) ? "ollama" : undefined,
      onNotice,
    });
    return { agentFor: () => modelAgent(model, settings), close: model.close };
  }
  if (options.agentCmd !== undefined) {
    const { agentCmd: command, agentTimeout: timeoutSeconds, dev } = options;
    const agentFor = ({ task, seed }: EpisodeSpec) =>
      new OutsideAgent({
        command,
        timeoutSeconds,
        smallModel: settings.small_model,
        onOutput(text, failed) {
          if (failed || dev) onAside(`The command's last output on ${task} seed ${seed}:\n${text}`);
        },
      });
    return { agentFor };
  }
  if (header.agent === "human") return openPrompt();
  if (header.agent === "noop") return { agentFor: noopAgent };
  return { agentFor: (spec) => referenceAgent(spec, own) };
}
