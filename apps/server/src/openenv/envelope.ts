import {
  metadataSchema,
  observationSchema,
  resetOptionsSchema,
  type StepMetadata,
  type StepResult,
  stepResultSchema,
} from "@agentrology/env/contract";
import { z } from "zod";

export const envelopeSchema = stepResultSchema
  .extend({ observation: observationSchema.extend({ metadata: metadataSchema.omit({ transcript: true }) }) })
  .meta({ id: "Envelope" });

export const labelledResetSchema = resetOptionsSchema
  .extend({
    label: z
      .string()
      .max(255)
      .nullish()
      .describe("With `serve --record`: the name to save the episode under."),
  })
  .meta({ id: "ResetOptions" });

/** Keeps unknown keys, so that the environment can name them. */
export const resetRequestSchema = labelledResetSchema.loose();

export type ResetRequest = z.infer<typeof labelledResetSchema>;

export type Envelope = z.infer<typeof envelopeSchema>;

/** For a place that a harness may show to its model, where the image's packages would cost thousands of tokens. */
export function briefMetadata(metadata: StepMetadata): StepMetadata {
  if (!metadata.provenance) return metadata;
  const { packages: _, ...provenance } = metadata.provenance;
  return { ...metadata, provenance };
}

/**
 * Metadata goes in twice: current clients read it at the top, older ones inside the observation.
 * A prefix's transcript is most of its reply, so that goes only at the top.
 */
export function toEnvelope(result: StepResult): Envelope {
  const { transcript: _, ...metadata } = briefMetadata(result.metadata);
  return { ...result, observation: { ...result.observation, metadata } };
}
