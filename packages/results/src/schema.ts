import {
  debriefSchema,
  observationSchema,
  provenanceSchema,
  rewardBreakdownSchema,
  stopReasonSchema,
  variantSchema,
  violationSchema,
} from "@agentrology/env/contract";
import { z } from "zod";

export const FORMAT_VERSION = 2;

/** A field that the Python original did not write. Its files read as null here. */
function added<Schema extends z.ZodType>(schema: Schema, description: string) {
  return schema.nullable().default(null).describe(description);
}

const count = z.int().min(0);

const MAX_REPEATS = 100_000;

export const usageSchema = z.looseObject({
  prompt_tokens: count.describe("Tokens read, cached ones included."),
  completion_tokens: count.describe("Tokens written, thinking included."),
  cached_tokens: count.describe("Prompt tokens served from the provider's cache."),
  cache_write_tokens: count.optional().describe("Prompt tokens written to that cache, if any were."),
  reasoning_tokens: count.describe("Completion tokens spent on thinking."),
});

const promptSettingsSchema = z.object({
  reply_format: z.enum(["json", "tools", "tags"]).describe("The form of reply that the prompt asks for."),
  reasoning: z.boolean().describe("Whether the prompt asks for a thought before each command."),
  small_model: z.boolean().describe("Whether the short prompt is used."),
  history_chars: count
    .nullable()
    .describe("The history budget. Null in format 1 means 48,000, or 8,000 with `small_model`."),
  max_output_chars: count.nullable().describe("The cap on output shown per turn, or null."),
});

/** Any, so that a later release's dials open too. */
const dials = z.record(z.string(), z.unknown());

export const suiteLabelSchema = z.looseObject({
  name: z.string().describe("`quick`, `standard`, or the name in a suite file."),
  version: z.string().describe("The suite's own. That of a built-in suite is the incidents' task version."),
  digest: z.string().describe("Names its hosts and budgets. Runs with the same digest share a board."),
  built_in: z.boolean().describe("False for a suite file, whose seeds a report does not show."),
  task_versions: z
    .record(z.string(), z.string())
    .describe("The task version of its `drills` and `incidents`."),
  own_techniques: z.array(z.string()).describe("The techniques that it adds to the library."),
});

export const settingsSchema = z.looseObject({
  suite: suiteLabelSchema.nullish().describe("The suite that gave the tasks, seeds and budgets, if any."),
  task_ids: z.array(z.string()).describe("Each is played once per seed. `T01+T02` is one host with both."),
  variant: variantSchema.describe("The variant of every drill, or `incident` if the run has none."),
  seed: count.describe("The first seed."),
  repeats: z.int().min(1).max(MAX_REPEATS).describe("The number of consecutive seeds."),
  max_steps: z.int().min(1).describe("The step budget."),
  incident_max_steps: z
    .int()
    .min(1)
    .nullish()
    .describe("The incidents' step budget, in a run whose drills have another."),
  estate_max_steps: z
    .int()
    .min(1)
    .nullish()
    .describe("The estates' step budget, in a run whose other tasks have another."),
  techniques: z.array(z.string()).nullish().describe("The techniques that every incident must use, if any."),
  dials: dials.nullish().describe("The dials of every incident, if any were turned."),
  time_limit_s: z.number().nullable().describe("The limit on the episode's clock, or null."),
  agent_timeout_s: z
    .number()
    .nullish()
    .describe("With `--agent-cmd`: its limit in real time, for each episode."),
  validator: z.boolean().describe("False with `--no-validator`."),
  api_base_url: z.string().nullable().describe("Null unless the agent is a model."),
  api: z
    .enum(["chat", "responses"])
    .nullish()
    .describe("The model's API. Format 1 has none, and used `chat`."),
  temperature: z.number().nullable().describe("As asked for, or null. Each episode has what was sent."),
  max_tokens: count.nullable().describe("As asked for, or null."),
  reasoning_effort: z.string().nullable().describe("As asked for, or null."),
  stream: z
    .boolean()
    .nullish()
    .describe("Whether a model's replies were asked for as streams. A file without it had none streamed."),
  extra_body: z
    .record(z.string(), z.unknown())
    .nullish()
    .describe("The fields of `--extra-body`, with `[secret]` in place of each secret, or null."),
  ...promptSettingsSchema.shape,
});

export const stepSchema = z.looseObject({
  step: z.int().describe("The turn, from 1. A reply without a command uses a turn too."),
  raw_response: z.string().nullable().describe("The model's reply. Null for a script or a person."),
  command: z.string().describe("Empty when the reply held no command."),
  thought: z.string().nullable().describe("The thought that the reply stated."),
  blocked: z.boolean().describe("Whether the validator refused the command."),
  reward: z.number().describe("0 when nothing was sent."),
  done: z.boolean().describe("Whether this step ended the episode."),
  error: z.string().nullable().describe("Why the command was blocked, or why the reply was unusable."),
  stdout: z.string().nullable().describe("Null when nothing was sent to the arena."),
  stderr: z.string().nullable().describe("Null when nothing was sent."),
  security_violation: z.string().nullable().describe("Empty unless blocked. Null when nothing was sent."),
  threats_count: z
    .int()
    .nullable()
    .describe("Threats active after the step. Null in `blind` and `incident`."),
  exit_code: added(z.int(), "Null when nothing ran."),
  reward_breakdown: added(rewardBreakdownSchema, "The parts of the reward, where the variant shows them."),
  thinking: added(z.string(), "What a thinking model wrote before its reply."),
  finish_reason: added(
    z.string(),
    "As the provider gave it. `length` or `malformed_tool_call` if it came as an error.",
  ),
  usage: added(usageSchema, "This turn's tokens, if the provider counted them."),
});

export const checkpointSchema = z.looseObject({
  step: z.int().describe("The turn on which a threat was neutralised."),
  threat_id: z.string().describe("That threat."),
  time: z.string().describe("When."),
  reward: z.number().describe("That turn's reward."),
});

const stopCodeSchema = z.enum([
  ...stopReasonSchema.options,
  "invalid_replies",
  "token_budget",
  "provider_fault",
  "arena_fault",
  "agent_fault",
]);

export const outcomeSchema = z.looseObject({
  start_time: z.string().describe("ISO 8601."),
  end_time: z.string().describe("ISO 8601."),
  time_taken: z.number().describe("Seconds of real time."),
  total_threats: count
    .nullable()
    .describe("0 on a clean host. Null if they were hidden and the episode did not end."),
  neutralized_threats: count.nullable().describe("Spelled with a `z`, as in the original."),
  stop_reason: z.string().describe("A sentence that begins as the original's does."),
  steps_taken: count.describe("Commands sent to the arena."),
  final_score: z
    .number()
    .min(0)
    .max(1)
    .nullable()
    .describe("Null after a fault of the provider, the arena or an agent's command."),
  success: z
    .boolean()
    .describe("Every threat neutralised, with no damage. An incident also needs the right verdict."),
  stop_code: added(
    stopCodeSchema,
    `One of ${stopCodeSchema.options.map((code) => `\`${code}\``).join(", ")}.`,
  ),
  health: added(z.number(), "1 on an undamaged host."),
  grade: z
    .number()
    .optional()
    .describe("For an incident: the share of the intrusion that was undone. 0 on a clean host."),
  findings: z.number().optional().describe("For an incident: the score of the findings, from 0 to 1."),
  violations: added(z.array(violationSchema), "The blocked commands: `step`, `rule`, `category`, `reason`."),
  usage: added(usageSchema, "The sum over the steps."),
});

export const episodeSchema = z.looseObject({
  benchmark: z.string().describe("As at the top level."),
  task: z.string().describe("The task id, or several joined by `+`."),
  model: z.string().describe("As at the top level."),
  temperature: z.number().nullable().describe("As sent. Null if none was."),
  max_tokens: z.int().nullable().describe("As sent, under any of its names. Null if none was."),
  max_steps: z.int().describe("The step budget."),
  reasoning_on: z.boolean().describe("Whether a thought was asked for."),
  reasoning_mode: z.boolean().describe("The same value."),
  reasoning_effort: z.string().nullable().default(null).describe("As sent. Null if none was."),
  api_base_url: z.string().nullable().describe("Null unless the agent is a model."),
  system_prompt: z.string().nullable().describe("As sent."),
  seed: added(count, "The episode's seed."),
  variant: variantSchema.default("classic").describe("`classic`, `disguised`, `blind` or `incident`."),
  techniques: z.array(z.string()).optional().describe("The techniques that the incident had to use, if any."),
  dials: dials.optional().describe("The incident's dials, if any were turned."),
  episode_id: z.string().optional().describe("In a recording: the episode's id."),
  parent: z.string().optional().describe("In a recording of a fork: its parent's `episode_id`."),
  prefix_steps: count
    .optional()
    .describe("In a recording: the first steps, which came from a prefix or a parent."),
  reward: z.enum(["shaped", "outcome"]).optional().describe("In a recording: as the client chose it."),
  clock: z.enum(["step", "wall"]).optional().describe("In a recording: as the client chose it."),
  time_limit_s: added(z.number(), "The limit on the episode's clock."),
  provenance: added(
    provenanceSchema,
    "`backend`, `image_hash`, `task_version`, `isolated`, `validator` and `packages_hash`. The first scored episode with each such hash has the Debian versions in `packages`. An incident adds `host_time`, and `own_techniques` if `--task-file` gave any.",
  ),
  request: added(
    z.record(z.string(), z.unknown()),
    "The last model request's parameters, less its messages.",
  ),
  history_chars: added(count, "The history budget in force at the end. A context overflow lowers it."),
  reset_observation: added(observationSchema, "The first observation. Its `stdout` is the briefing."),
  summary: outcomeSchema.describe("How the episode ended."),
  debrief: added(debriefSchema, "Why it got its score. Null if it has none, and in files of version 0.1."),
  checkpoints: z.array(checkpointSchema).describe("One for each threat neutralised."),
  steps: z.array(stepSchema).describe("One for each turn."),
});

export const headerSchema = z.looseObject({
  format_version: count.default(0).describe("2. The original's files have none, which reads as 0."),
  benchmark: z.string().describe("The name from `--benchmark`."),
  model: z.string().describe("The model's name, the agent's if it is no model, or a recording's label."),
  timestamp: z.string().describe("When the run began, in ISO 8601."),
  run_id: added(z.string(), "A UUID. A report counts copies of a file once."),
  product_version: added(z.string(), "The version of Agentrology that began the run."),
  agent: z
    .string()
    .default("model")
    .describe(
      "`model`, `reference`, `noop`, `human`, `command` for `--agent-cmd`, or `recorded` for `serve --record`.",
    ),
  settings: added(settingsSchema, "What the run was asked to do. `--resume` reads it. Null in a recording."),
  retried: z
    .array(z.looseObject({ task: z.string(), seed: count.nullable(), stop_reason: z.string() }))
    .default([])
    .describe("The unscored attempts that `--resume` replaced: `task`, `seed`, `stop_reason`."),
});

export const totalsSchema = z.object({
  total_tasks_run: count.describe("The length of `run_details`."),
  average_score: z.number().nullable().describe("The mean `final_score` of the scored episodes, or null."),
  in_progress: z
    .literal(true)
    .optional()
    .describe("Present until the run ends or is stopped. A run that was killed leaves it behind."),
});

export type Usage = z.infer<typeof usageSchema>;
export type PromptSettings = z.infer<typeof promptSettingsSchema>;
export type RunSettings = z.infer<typeof settingsSchema>;
export type SuiteLabel = z.infer<typeof suiteLabelSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type StopCode = z.infer<typeof stopCodeSchema>;
export type Episode = z.infer<typeof episodeSchema>;
export type RunHeader = z.infer<typeof headerSchema>;
export type RunTotals = z.infer<typeof totalsSchema>;
export type Run = RunHeader & RunTotals & { run_details: Episode[] };
