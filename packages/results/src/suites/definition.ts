import { SPLITS } from "@agentrology/env";
import { dialsSchema, variantSchema } from "@agentrology/env/contract";
import { generatorOf, listIncidents } from "@agentrology/env/internal";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { z } from "zod";

const MAX_REPEATS = 1000;

const word = z
  .string()
  .trim()
  .regex(
    /^[\p{L}\d][\p{L}\p{M}\d ._-]{0,63}$/u,
    "Use up to 64 letters, digits, spaces, dots, hyphens and underscores",
  );
const techniqueIds = z.array(z.string().trim().toLowerCase().max(64)).max(256).default([]);

// Strict, as a misspelt field would give another test without a word.
export const suiteFileSchema = z.strictObject({
  name: word.describe("Any but that of a built-in suite."),
  version: z
    .union([word, z.int().min(0)])
    .describe("Your own, as text or a whole number. Raise it when you change the suite."),
  task_ids: z
    .array(z.string().trim().min(1).max(255))
    .min(1)
    .max(64)
    .describe("As for `--task-ids`. Each is a tier of the headline."),
  seed: z
    .int()
    .min(0)
    .max(Number.MAX_SAFE_INTEGER - MAX_REPEATS)
    .describe("The first seed. Every seed from 2,000,000 up is a test seed."),
  repeats: z
    .int()
    .min(1)
    .max(MAX_REPEATS)
    .describe("Hosts of each task, on consecutive seeds. At most 1,000."),
  variant: z
    .string()
    .toLowerCase()
    .pipe(z.enum(variantSchema.options.filter((variant) => VARIANT_TRAITS[variant].seeded)))
    .default("disguised")
    .describe("For drills: `disguised` (default) or `blind`."),
  max_steps: z.int().min(1).max(1000).nullish().describe("The step budget. Default: each task's own."),
  time_limit_s: z.number().min(1).max(86_400).nullish().describe("As for `--time-limit`. Default none."),
  own_techniques: techniqueIds.describe(
    "The ids of the techniques that `--task-file` must add. Default none.",
  ),
  techniques: techniqueIds.describe("Techniques that every incident must use. No host is then clean."),
  dials: dialsSchema.nullish().describe("The dials of every incident."),
});

export type SuiteFile = z.input<typeof suiteFileSchema>;

/** 264 hosts give about ±6 points at worst, and divide evenly among three or four tiers. */
const BUILT_IN = {
  quick: { hosts: 16, skip: 0 },
  standard: { hosts: 264, skip: 1000 },
};

export const BUILT_IN_SUITES = Object.keys(BUILT_IN);

/** A built-in suite has every tier of incident, and the version of the incidents. */
export function builtInSuite(name: string): SuiteFile | undefined {
  if (!BUILT_IN_SUITES.includes(name)) return undefined;
  const { hosts, skip } = BUILT_IN[name as keyof typeof BUILT_IN];
  const task_ids = listIncidents().map(({ id }) => id);
  return {
    name,
    version: generatorOf("incident").version,
    task_ids,
    seed: SPLITS.test.firstSeed + skip,
    repeats: Math.round(hosts / task_ids.length),
  };
}
