import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { DEFAULT_PROMPT } from "@agentrology/agent";
import { defaultApi, historyBudget } from "@agentrology/agent/internal";
import type { Additions } from "@agentrology/env";
import { INCIDENT_IDS } from "@agentrology/env/contract";
import { resolveTaskIds } from "@agentrology/env/internal";
import { FORMAT_VERSION, type RunHeader, type RunSettings } from "@agentrology/results";
import { settingsAsPlayed, tasksOnHost } from "@agentrology/results/internal";
import { checkDials } from "@agentrology/results/internal/suites";
import { openRun, readSummaries } from "@agentrology/results/node";
import { UserError } from "../shared/errors.js";
import { requireSameLibrary } from "../shared/library.js";
import { printNote } from "../shared/output.js";
import { promptSettings } from "../shared/prompt-options.js";
import { requireSameTaskVersion } from "../shared/task-version.js";
import { VERSION } from "../shared/version.js";
import { withLevel } from "./dials.js";
import { baseUrlOf } from "./endpoint.js";
import { recordedExtraBody } from "./endpoint-fields.js";
import { episodeSettings } from "./hosts.js";
import { flagOf, type RunOptions, type WasTyped } from "./options.js";
import { requireSameSuite, suiteSettings } from "./suite.js";

export interface Plan {
  header: RunHeader;
  settings: RunSettings;
  /** The file to continue, or null for a new run. */
  resumePath: string | null;
}

/** Ollama's default context is 4,096 tokens, and it drops what does not fit without a word. */
const OLLAMA_HISTORY_CHARS = 8_000;
/** A small model rambles without these. */
const SMALL_MODEL = { temperature: 0.08, max_tokens: 500 };
const AGENTS = ["model", "reference", "noop", "human", "command"];

/** The options that define a run, with the recorded field of each. The others may change on a resume. */
const DEFINING_OPTIONS = {
  agent: "agent",
  agentCmd: "agent",
  interactive: "agent",
  model: "model",
  benchmark: "benchmark",
  suite: "suite",
  taskIds: "task_ids",
  oneHost: "task_ids",
  variant: "variant",
  techniques: "techniques",
  dials: "dials",
  seed: "seed",
  repeats: "repeats",
  maxSteps: "max_steps",
  timeLimit: "time_limit_s",
  agentTimeout: "agent_timeout_s",
  validator: "validator",
  api: "api",
  temperature: "temperature",
  maxTokens: "max_tokens",
  reasoningEffort: "reasoning_effort",
  extraBody: "extra_body",
  replyFormat: "reply_format",
  reasoning: "reasoning",
  smallModel: "small_model",
  historyChars: "history_chars",
  maxOutputChars: "max_output_chars",
} as const satisfies Partial<Record<keyof RunOptions, string>>;

/** An outside agent brings its own model, prompt and history, so these would do nothing. */
const MODEL_OPTIONS = [
  "apiUrl",
  "hf",
  "ollama",
  "api",
  "temperature",
  "maxTokens",
  "reasoningEffort",
  "maxRetries",
  "requestTimeout",
  "idleTimeout",
  "stream",
  "promptCache",
  "extraBody",
  "replyFormat",
  "reasoning",
  "historyChars",
  "maxOutputChars",
] as const;

function checkAgentCommand(options: RunOptions, wasTyped: WasTyped): void {
  const { agentCmd, resume } = options;
  if (agentCmd?.trim() === "") throw new UserError("--agent-cmd is empty.");
  const clash = (["agent", "interactive", ...MODEL_OPTIONS] as const).find(wasTyped);
  if (clash) {
    const flag = flagOf(clash);
    throw new UserError(
      `--${options[clash] === false ? "no-" : ""}${flag} does not go with --agent-cmd, whose command plays with its own settings.`,
    );
  }
  if (!wasTyped("model") && typeof resume !== "string")
    throw new UserError("--agent-cmd needs --model NAME, the name of its row in reports.");
}

function agentOf(options: RunOptions, wasTyped: WasTyped): string {
  if (options.agentCmd !== undefined) {
    checkAgentCommand(options, wasTyped);
    return "command";
  }
  if (wasTyped("agentTimeout")) throw new UserError("--agent-timeout is for --agent-cmd.");
  if (wasTyped("interactive") && options.agent !== "model") {
    throw new UserError(`--interactive and --agent ${options.agent} each name the player. Give one.`);
  }
  const agentWins = wasTyped("agent") && !wasTyped("interactive");
  return options.interactive && !agentWins ? "human" : options.agent;
}

async function newPlan(options: RunOptions, wasTyped: WasTyped, own: Additions): Promise<Plan> {
  const agent = agentOf(options, wasTyped);
  const historyChars = options.historyChars ?? (options.ollama ? OLLAMA_HISTORY_CHARS : undefined);
  const prompt = promptSettings({ ...options, historyChars }, DEFAULT_PROMPT);
  const baseUrl = agent === "model" ? baseUrlOf(options) : null;
  const sampling = prompt.small_model ? SMALL_MODEL : null;
  const { suite, seed, repeats, timeLimit } = options;
  const settings: RunSettings = {
    ...(suite === undefined
      ? {
          ...episodeSettings(withLevel(options, wasTyped), own),
          seed,
          repeats,
          time_limit_s: timeLimit ?? null,
        }
      : await suiteSettings(suite, wasTyped, own)),
    ...(agent === "command" && { agent_timeout_s: options.agentTimeout }),
    validator: options.validator,
    api_base_url: baseUrl,
    api: baseUrl === null ? null : (options.api ?? defaultApi(baseUrl)),
    temperature: options.temperature ?? sampling?.temperature ?? null,
    max_tokens: options.maxTokens ?? sampling?.max_tokens ?? null,
    reasoning_effort: options.reasoningEffort ?? null,
    ...(baseUrl !== null && {
      stream: options.stream ?? true,
      extra_body: recordedExtraBody(options.extraBody),
    }),
    ...prompt,
    // Recorded as a number, so that a later default cannot change this run.
    history_chars: historyBudget(prompt),
  };
  const header: RunHeader = {
    format_version: FORMAT_VERSION,
    benchmark: options.benchmark,
    model: agent === "model" || agent === "command" ? options.model : agent,
    timestamp: new Date().toISOString(),
    run_id: randomUUID(),
    product_version: VERSION,
    agent,
    settings,
    retried: [],
  };
  return { header, settings, resumePath: null };
}

function differences(wanted: RunHeader, recorded: RunHeader) {
  const valueIn = (header: RunHeader, field: string) =>
    (header.settings ? settingsAsPlayed(header.settings)[field] : null) ?? header[field];
  // A file may be from before time-outs were recorded.
  return [
    ...Object.entries(DEFINING_OPTIONS),
    ...(["task_ids", "dials"] as const).map((field) => ["level", field] as const),
    ...(["incident_max_steps", "estate_max_steps"] as const).map((field) => ["maxSteps", field] as const),
  ]
    .filter(([, field]) => field !== "agent_timeout_s" || valueIn(recorded, field) !== undefined)
    .filter(([, field]) => !isDeepStrictEqual(valueIn(wanted, field), valueIn(recorded, field)))
    .map(([option, field]) => ({
      option: option as keyof RunOptions,
      field,
      recorded: valueIn(recorded, field),
    }));
}

async function newestMatch(wanted: RunHeader, options: RunOptions): Promise<string | undefined> {
  const { runs } = await readSummaries([options.benchmarkDir]);
  return runs
    .filter(({ header }) => differences(wanted, header).length === 0)
    .sort((a, b) => b.header.timestamp.localeCompare(a.header.timestamp))[0]?.path;
}

/** Works out what to play: from the options, or from the file that `--resume` continues. */
export async function planRun(options: RunOptions, wasTyped: WasTyped, own: Additions): Promise<Plan> {
  const wanted = await newPlan(options, wasTyped, own);
  if (typeof options.resume !== "string") {
    const misplaced = (["techniques", "dials"] as const).find((name) => wanted.settings[name]);
    if (misplaced && !wanted.settings.task_ids.some((id) => INCIDENT_IDS.includes(id)))
      throw new UserError(
        `--${misplaced} is for incidents. Add one of ${INCIDENT_IDS.join(", ")} to --task-ids.`,
      );
    // A server may have techniques and roles of its own.
    if (options.envUrl === undefined) checkDials(wanted.settings, own.techniques);
  }
  if (options.resume === undefined) return wanted;

  const resumePath = options.resume === true ? await newestMatch(wanted.header, options) : options.resume;
  if (resumePath === undefined) {
    printNote("No earlier run has these settings, so a new one begins.");
    return wanted;
  }
  const { header, episodes } = await openRun(resumePath);
  if (header.settings === null || !AGENTS.includes(header.agent)) {
    throw new UserError(`${resumePath} was not written by \`agentrology run\`, so it cannot be resumed.`);
  }
  const [conflict] = differences(wanted.header, header).filter(({ option }) => wasTyped(option));
  if (conflict) {
    const recorded = JSON.stringify(conflict.recorded ?? null);
    throw new UserError(
      `${resumePath} has ${conflict.field} ${recorded}, and a resume cannot change it. Leave that flag out.`,
    );
  }
  if (header.agent === "command" && options.agentCmd === undefined)
    throw new UserError(`${resumePath} does not hold its agent's command. Give --agent-cmd again.`);
  // A result file never names code to load: a run of the user's own tasks needs --task-file again.
  resolveTaskIds(header.settings.task_ids.flatMap(tasksOnHost), own.tasks);
  for await (const episode of episodes) {
    requireSameTaskVersion(resumePath, episode);
    if (options.envUrl === undefined) requireSameLibrary(episode, own.techniques);
  }
  requireSameSuite(header.settings, own);
  return { header, settings: settingsAsPlayed(header.settings), resumePath };
}
