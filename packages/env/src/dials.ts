import { ALERT_STYLES, type Dials, ESTATE } from "@agentrology/incidents/internal/tiers";
import { z } from "zod";

function count(least: number, most: number, meaning: string) {
  const error = `Give a whole number from ${least} to ${most}, or a range of them, low to high`;
  const one = z.int({ error }).min(least, { error }).max(most, { error });
  const range = z.tuple([one, one], { error }).refine(([low, high]) => low <= high, { error });
  return z.union([one, range], { error }).nullish().describe(`${meaning} ${least} to ${most}.`);
}

const SHARE_ERROR = { error: "Give a share from 0 to 1" };
const share = z.number(SHARE_ERROR).min(0, SHARE_ERROR).max(1, SHARE_ERROR);
const alertStyle = z.enum(ALERT_STYLES);
const ids = z.array(z.string().max(64)).max(256);

// Strict, as a misspelt dial would train on other hosts without a word.
export const dialsSchema = z
  .strictObject({
    footholds: count(1, 10, "The intruder's triggers and added accesses on each machine that he reaches:"),
    covers: count(0, 3, "The ways in which he hides his work. With 0 he also forges no record:"),
    noise: count(0, 8, "Odd but honest programs that staff added to each machine:"),
    alert: z
      .union([alertStyle, z.array(alertStyle).min(1).max(16)], {
        error: `Give ${ALERT_STYLES.join(", ")}, or a list of them`,
      })
      .nullish()
      .describe("`named`, `vague` or `misleading`, or a list to draw from."),
    telemetry: z
      .union([z.boolean(), share], { error: "Give true, false or a share from 0 to 1" })
      .nullish()
      .describe("The share of machines with flow records, and with a log of commands: 0 to 1, or a boolean."),
    hosts: count(1, ESTATE.machines[1], "Machines. More than one make an estate, whatever the tier:"),
    roles: ids.nullish().describe("The roles to draw from, held-out ones too."),
    without: ids.nullish().describe("Techniques and moves to leave out."),
    clean: share.nullish().describe("The share of false alarms: 0 to 1."),
  } satisfies Record<keyof Dials, z.ZodType>)
  .meta({ id: "Dials" });

export type GivenDials = z.infer<typeof dialsSchema>;

/** One spelling for dials that mean the same, so that they can be compared. Undefined if none is turned. */
export function tidyDials(given: GivenDials | null | undefined): Dials | undefined {
  const tidy = (value: unknown): unknown =>
    Array.isArray(value) && typeof value[0] !== "number"
      ? [...new Set(value.map((id: string) => id.trim().toLowerCase()))].sort()
      : value;
  const turned = dialsSchema
    .keyof()
    .options.map((name) => [name, tidy(given?.[name])] as const)
    .filter(([, value]) => value != null && !(Array.isArray(value) && value.length === 0));
  return turned.length > 0 ? Object.fromEntries(turned) : undefined;
}
