import { z } from "zod";
import {
  type Episode,
  episodeSchema,
  FORMAT_VERSION,
  headerSchema,
  type Run,
  type RunHeader,
  type RunTotals,
} from "./schema.js";
import { mean } from "./statistics.js";

/** A result file cannot be read or written. The message names the cause. */
export class ResultFileError extends Error {
  override readonly name = "ResultFileError";
}

const envelopeSchema = z.looseObject({ run_details: z.array(z.unknown()) });

function check<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const place = issue?.path.length ? `${issue.path.join(".")}: ` : "";
  throw new ResultFileError(`${what} (${place}${issue?.message})`);
}

/** Checks a file's top level and leaves its episodes unchecked. */
export function splitRun(json: unknown): { header: RunHeader; episodes: unknown[]; claimed: object } {
  const version = (json as { format_version?: unknown } | null)?.format_version;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new ResultFileError(`written in format ${version} by a newer Agentrology; upgrade to read it`);
  }
  const envelope = check(envelopeSchema, json, "not a result file");
  const { run_details, total_tasks_run, average_score, in_progress, ...header } = envelope;
  return {
    header: check(headerSchema, header, "not a result file"),
    episodes: run_details,
    claimed: { total_tasks_run, average_score, in_progress },
  };
}

export function parseEpisode(json: unknown, index: number): Episode {
  return check(episodeSchema, json, `episode ${index + 1} is damaged`);
}

/** Totals always come from the episodes, never from what a file claims. */
export function totalsOf(episodes: Episode[]): RunTotals {
  return {
    total_tasks_run: episodes.length,
    average_score: mean(episodes.map((episode) => episode.summary.final_score)),
  };
}

/** Checks the parsed JSON of a result file, ours or the original's, and gives both one shape. */
export function parseRun(json: unknown): Run {
  const { header, episodes } = splitRun(json);
  const run_details = episodes.map(parseEpisode);
  return { ...header, ...totalsOf(run_details), run_details };
}
