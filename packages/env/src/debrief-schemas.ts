import { z } from "zod";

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

export type EpisodeDebrief = z.infer<typeof debriefSchema>;
export type IncidentDebrief = z.infer<typeof incidentDebriefSchema>;
