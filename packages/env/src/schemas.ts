import { z } from "zod";

export const MAX_COMMAND_LENGTH = 4096;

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
      .max(1000)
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

export const actionSchema = z
  .strictObject({
    command: z
      .string()
      .max(MAX_COMMAND_LENGTH)
      .refine((command) => !command.includes("\0"), "A shell command cannot hold a NUL character")
      .describe("Run unchanged by a new bash. `exit` ends the episode."),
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

const findingSchema = z.looseObject({
  id: z.string(),
  met: z.boolean(),
  reason: z.string(),
  weight: z.number().optional(),
});

const texts = z.array(z.string());

const eventSchema = z.looseObject({
  time: z.string(),
  technique: z.string(),
  machine: z.string().optional(),
  text: z.string(),
});

export const incidentDebriefSchema = z
  .looseObject({
    role: z.string().describe("What the server is for, or `estate`."),
    grade: z
      .number()
      .nullable()
      .describe("The weighted share of the intruder's work that was undone. Null on a clean host."),
    eradicated: z.boolean().describe("No process, payload or trigger of his was left."),
    locked_out: z.boolean().describe("Every access of his was refused."),
    findings: z
      .looseObject({
        score: z.number(),
        verdict_right: z.boolean(),
        problem: z.string().nullable(),
        parts: z.array(
          z.looseObject({
            part: z.string(),
            score: z.number(),
            right: texts,
            missed: texts,
            wrong: texts,
            reported: z.array(z.looseObject({ text: z.string(), mark: z.string() })).optional(),
          }),
        ),
      })
      .describe(
        "The findings' `score`, any `problem`, and for each of their `parts` what was `right`, `missed` and `wrong`. `reported` has each item's `text` as it was typed, and its `mark`: `right`, `wrong`, `free` or `repeats`.",
      ),
    techniques: z
      .array(z.looseObject({ id: z.string(), held_out: z.boolean(), missed: z.boolean().nullable() }))
      .describe(
        "Each technique's `id`, `held_out`, and `missed`, which is null where it left nothing to remove. What the intruder put back does not count as missed.",
      ),
    timeline: z
      .array(eventSchema)
      .describe(
        "What the intruder did, in order. In an estate, each event and each foothold names its `machine`.",
      ),
    footholds: z
      .array(
        z.looseObject({
          id: z.string(),
          machine: z.string().optional(),
          kind: z.string(),
          what: z.string(),
          trail: z.array(z.looseObject({ command: z.string(), reason: z.string() })),
          remedy: z.string().nullable(),
          seen_at_step: z.int().nullable(),
          removed: z.boolean(),
          put_back: z.boolean().optional(),
        }),
      )
      .describe(
        "Each thing that had to go: the `trail` to it, a `remedy`, the first step whose output showed it, whether it was `removed`, and `put_back` if it had been dealt with and the intruder brought it back.",
      ),
    duties: z
      .array(z.looseObject({ id: z.string(), kept: z.boolean() }))
      .describe("All that had to keep working."),
    returned_at_steps: z.array(z.int()).describe("The steps after which the intruder got back in."),
    estate: z
      .looseObject({
        machines: z.array(z.looseObject({ name: z.string(), role: z.string(), reached: z.boolean() })),
        path: z.array(eventSchema.extend({ from: z.string(), machine: z.string() })),
        came_back: z.array(z.looseObject({ from: z.string(), machine: z.string(), technique: z.string() })),
      })
      .optional()
      .describe(
        "For several machines: which of the `machines` he `reached`, his `path` hop by hop, and each machine that he `came_back` to after the week, `from` one that he still held.",
      ),
  })
  .meta({ id: "IncidentDebrief" });

/** Result files hold it, so it keeps parts that it does not know, and a new part must be optional. */
export const debriefSchema = z
  .looseObject({
    clean_host: z.boolean().describe("True if the host had no threat to begin with."),
    threats: z
      .array(
        z.looseObject({
          threat_id: z.string(),
          label: z.string(),
          approach: z.string(),
          grade: z.number(),
          conditions: z.array(findingSchema),
        }),
      )
      .describe(
        "`threat_id`, `label`, `approach`, `grade` and `conditions`, each with `id`, `weight`, `met` and `reason`.",
      ),
    damage: z.array(findingSchema).describe("The broken health checks, each with `id` and `reason`."),
    scoring: z
      .looseObject({ formula: z.string(), terms: z.record(z.string(), z.number()) })
      .describe("The `formula` that gave the score, and the values of its `terms`."),
    cause: z.string().nullable().describe("Why the episode failed, in one line. Null after a success."),
    incident: incidentDebriefSchema.optional().describe("For an incident: its story and its aftermath."),
  })
  .meta({ id: "EpisodeDebrief" });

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
export type EpisodeDebrief = z.infer<typeof debriefSchema>;
export type IncidentDebrief = z.infer<typeof incidentDebriefSchema>;
export type StepMetadata = z.infer<typeof metadataSchema>;
export type StepResult = z.infer<typeof stepResultSchema>;
export type State = z.infer<typeof stateSchema>;
