import { z } from "zod";
import { MAX_COMMAND_LENGTH } from "./command-length.js";
import { debriefSchema } from "./debrief-schemas.js";
import { dialsSchema } from "./dials.js";

const MAX_STEPS = 1000;
const MAX_FORKS = 64;

const commandSchema = z
  .string()
  .max(MAX_COMMAND_LENGTH)
  .refine((command) => !command.includes("\0"), "A shell command cannot hold a NUL character");

export const variantSchema = z.enum(["classic", "disguised", "blind", "incident"]);

/** Unknown keys are ignored, as by OpenEnv's own servers, and named in the reply. Null means "not given", as Python clients send it. */
export const resetOptionsSchema = z
  .object({
    task_id: z
      .union([z.string().max(255), z.array(z.string().max(64)).max(64)])
      .nullish()
      .describe(
        "One task id or a list, in any letter case. None means T01 to T12 at once. An incident stands alone.",
      ),
    seed: z.int().min(0).nullish().describe("Chooses the host in every variant but `classic`. Default 0."),
    variant: variantSchema
      .nullish()
      .describe("`classic` (default), `disguised` or `blind`. An incident's id implies `incident`."),
    max_steps: z
      .int()
      .min(1)
      .max(MAX_STEPS)
      .nullish()
      .describe("The step budget. Default 45, 60 for an incident, or 100 for an estate."),
    time_limit_s: z.number().positive().nullish().describe("Seconds on the episode's clock. Default none."),
    clock: z
      .enum(["step", "wall"])
      .nullish()
      .describe(
        "`step` (default) advances 10 s with each step; `wall` follows real time. An incident always advances a minute.",
      ),
    reward: z
      .enum(["shaped", "outcome"])
      .nullish()
      .describe("`shaped` (default) or `outcome`. `blind` and `incident` always use `outcome`."),
    techniques: z
      .array(z.string().max(64))
      .max(64)
      .nullish()
      .describe(
        "For an incident: techniques that the intrusion must use. The host is then never clean. `role:ID` among them chooses the host's role.",
      ),
    dials: dialsSchema.nullish().describe("For an incident: values that override its tier's preset."),
    prefix: z
      .array(commandSchema)
      .max(MAX_STEPS - 1)
      .nullish()
      .describe("Commands that are played as the first steps. They must leave the episode running."),
    host_time: z.iso
      .datetime({ offset: true })
      .refine((time) => /^2[01]/.test(time), "Give a time from 2000 to 2199")
      .nullish()
      .describe("For an incident: when the host's past ends. Default now. No grade depends on it."),
    episode_id: z.string().max(255).nullish().describe("Your own name for the episode. Default a UUID."),
  })
  .meta({ id: "ResetOptions" });

const MAX_ANNOUNCED = 256;

export const announcementSchema = z
  .object({
    resets: z
      .array(resetOptionsSchema)
      .max(MAX_ANNOUNCED)
      .describe("The options of resets to come, in order. Name a host as often as it will be reset."),
  })
  .meta({ id: "Announcement", example: { resets: [{ task_id: "I1", seed: 7 }] } });

export const announceResultSchema = z
  .object({
    accepted: z.int().describe("How many of these were taken on. The rest start at their resets."),
    ready: z.int().describe("Hosts that wait for a reset, whoever announced them."),
    pending: z.int().describe("Hosts that are being planted, or wait for their turn or for room."),
  })
  .meta({ id: "AnnounceResult" });

export const forkRequestSchema = z
  .strictObject({
    count: z.int().min(1).max(MAX_FORKS).default(1).describe("How many forks to make: all of them, or none."),
  })
  .meta({ id: "ForkRequest", example: { count: 2 } });

export const forkResultSchema = z
  .object({ session_ids: z.array(z.string()).describe("A session for each fork. Each id is a secret.") })
  .meta({ id: "ForkResult" });

export const actionSchema = z
  .strictObject({
    command: commandSchema.describe("Run unchanged by a new bash. `exit` ends the episode."),
    thought: z.string().nullish().describe("Why this command, in brief. It changes nothing."),
    metadata: z.record(z.string(), z.unknown()).optional().describe("Accepted and ignored."),
  })
  .meta({ id: "Action" });

const threatStatusSchema = z
  .object({ threat_id: z.string(), label: z.string(), severity: z.string(), neutralised: z.boolean() })
  .meta({ id: "ThreatStatus" });

export const observationSchema = z
  .object({
    stdout: z.string().describe("The command's output. On reset, the briefing."),
    stderr: z.string().describe("The command's error output."),
    exit_code: z.int().nullable().describe("Null if nothing ran."),
    active_threats: z
      .int()
      .nullable()
      .describe("How many threats are not neutralised. Null in `blind` and `incident`."),
    threat_status: z
      .array(threatStatusSchema)
      .describe("One entry a threat. Anonymous in `disguised`, empty in `blind` and `incident`."),
    security_violation: z.string().describe("Why the command was blocked, or empty."),
  })
  .meta({ id: "Observation" });

export const rewardBreakdownSchema = z
  .object({
    grade_change: z.number(),
    health_change: z.number(),
    diagnostic_bonus: z.number(),
    command_bonus: z.number(),
    error_penalty: z.number(),
    repetition_penalty: z.number(),
    blocked_penalty: z.number(),
    outcome: z.number(),
  })
  .meta({ id: "RewardBreakdown" });

export const violationSchema = z
  .object({ step: z.int(), rule: z.string(), category: z.string(), reason: z.string() })
  .meta({ id: "Violation" });

/** `gave_up` is for a caller's `finish()`: its agent stopped producing commands. */
export const stopReasonSchema = z.enum([
  "neutralised",
  "exit",
  "max_steps",
  "time_limit",
  "arena_wrecked",
  "gave_up",
]);

export const provenanceSchema = z
  .object({
    backend: z.string(),
    image_hash: z.string().describe("Names the image's recipe."),
    packages: z
      .record(z.string(), z.string())
      .optional()
      .describe("The version of each Debian package in the image, by its name."),
    packages_hash: z.string().optional().describe("Names those versions."),
    task_version: z.string(),
    isolated: z.boolean().describe("False keeps the episode off leaderboards."),
    validator: z.boolean().describe("Whether commands were validated."),
    host_time: z.string().optional().describe("For an incident: when the host's past ended."),
    own_techniques: z
      .array(z.string())
      .optional()
      .describe("For an incident: the ids of techniques that a user added to the library."),
  })
  .meta({ id: "Provenance" });

const transcriptStepSchema = z
  .object({
    command: z.string(),
    observation: observationSchema,
    reward: z.number(),
    reward_breakdown: rewardBreakdownSchema.nullable(),
  })
  .meta({ id: "TranscriptStep" });

export const metadataSchema = z
  .object({
    step: z.int(),
    reward_breakdown: rewardBreakdownSchema
      .nullable()
      .describe("Null on reset and, outside `classic`, until the last step."),
    terminated: z.boolean(),
    truncated: z.boolean(),
    provenance: provenanceSchema.optional().describe("On reset only."),
    ignored_options: z.array(z.string()).optional().describe("On reset, any keys that are no option."),
    transcript: z
      .array(transcriptStepSchema)
      .optional()
      .describe("On a reset with a `prefix`: each of its commands, and what came of it."),
    dashboard_path: z
      .string()
      .optional()
      .describe("On reset, from a server that has pages: where on it this episode can be watched."),
    score: z.number().optional().describe("This and the following fields come with the last step."),
    success: z.boolean().optional(),
    health: z.number().optional(),
    grade: z.number().optional().describe("For an incident. 0 on a clean host."),
    findings: z.number().optional().describe("For an incident: the findings' score."),
    violations: z.array(violationSchema).optional(),
    stop_reason: stopReasonSchema.optional(),
    total_threats: z.int().optional().describe("0 on a clean host."),
    neutralised_threats: z.int().optional(),
    debrief: debriefSchema.optional(),
  })
  .meta({ id: "StepMetadata" });

export const stepResultSchema = z
  .object({ observation: observationSchema, reward: z.number(), done: z.boolean(), metadata: metadataSchema })
  .meta({ id: "StepResult" });

export const stateSchema = z
  .object({ episode_id: z.string().nullable(), step_count: z.int().min(0), done: z.boolean() })
  .meta({ id: "State" });

export type Variant = z.infer<typeof variantSchema>;
export type ResetOptions = z.infer<typeof resetOptionsSchema>;
export type AnnounceResult = z.infer<typeof announceResultSchema>;
export type Action = z.infer<typeof actionSchema>;
export type ThreatStatus = z.infer<typeof threatStatusSchema>;
export type Observation = z.infer<typeof observationSchema>;
export type RewardBreakdown = z.infer<typeof rewardBreakdownSchema>;
export type Violation = z.infer<typeof violationSchema>;
export type StopReason = z.infer<typeof stopReasonSchema>;
export type Provenance = z.infer<typeof provenanceSchema>;
export type TranscriptStep = z.infer<typeof transcriptStepSchema>;
export type StepMetadata = z.infer<typeof metadataSchema>;
export type StepResult = z.infer<typeof stepResultSchema>;
export type State = z.infer<typeof stateSchema>;
