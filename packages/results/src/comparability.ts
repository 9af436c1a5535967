import { isEstate } from "@agentrology/env/internal/variants";
import { caveatsOf } from "./caveats.js";
import type { Entry } from "./entries.js";
import { groupBy } from "./group.js";
import { settingsAsPlayed } from "./settings.js";
import { sum } from "./statistics.js";

/** A property of an entry as text, or undefined where it is unknown. */
type Aspect = (entry: Entry) => string | undefined;

const MAX_LISTED = 6;

/** These should be equal for every model on a board. */
const SHARED_ASPECTS: Record<string, Aspect> = {
  "step budgets": ({ task, episode }) => (isEstate(task) ? undefined : episode?.max_steps.toString()),
  "step budgets in estates": ({ task, episode }) =>
    isEstate(task) ? episode?.max_steps.toString() : undefined,
  "token budgets": ({ header, episode }) =>
    episode && header.agent === "model" ? String(episode.max_tokens ?? "none") : undefined,
  "time limits": ({ episode }) => (episode ? String(episode.time_limit_s ?? "none") : undefined),
  "agent time-outs": ({ header }) => header.settings?.agent_timeout_s?.toString(),
  "arena images": ({ episode }) => episode?.provenance?.image_hash,
  "package versions": ({ episode }) => episode?.provenance?.packages_hash,
  seeds: ({ header, suite, seeds }) => (header.settings && !suite ? seeds?.join(" to ") : undefined),
};

/** These may differ between models, but not between runs that are pooled into one row. */
const MODEL_SETTINGS = [
  "api",
  "temperature",
  "reasoning",
  "reasoning_effort",
  "extra_body",
  "reply_format",
  "small_model",
  "history_chars",
  "max_output_chars",
] as const;

function distinct(values: (string | undefined)[]): string[] {
  const known = new Set(values.filter((value) => value !== undefined));
  return [...known].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

function list(values: string[]): string {
  const more = values.length > MAX_LISTED ? `; and ${values.length - MAX_LISTED} more` : "";
  return values.slice(0, MAX_LISTED).join("; ") + more;
}

function differencesBetweenModels(models: Entry[][]): string[] {
  const entries = models.flat();
  const taskSets = models.map((model) => distinct(model.map((entry) => entry.task)).join(" "));
  const aspects = Object.entries(SHARED_ASPECTS).map(([name, read]) => ({ name, values: entries.map(read) }));
  return [{ name: "tasks", values: taskSets }, ...aspects].flatMap(({ name, values }) => {
    const found = distinct(values);
    return found.length > 1 ? [`the runs differ in their ${name} (${list(found)}).`] : [];
  });
}

function warningsForModel(model: string, entries: Entry[]): string[] {
  const warnings: string[] = [];
  const headersOf = (group: Entry[]) => [...new Set(group.map((entry) => entry.header))];
  const rows = [...groupBy(entries, (entry) => String(entry.unranked_because)).values()].map((row) =>
    headersOf(row).map(({ settings }) => settings && settingsAsPlayed(settings)),
  );
  const mixed = MODEL_SETTINGS.filter((name) =>
    rows.some((runs) => new Set(runs.map((settings) => JSON.stringify(settings?.[name] ?? null))).size > 1),
  );
  if (mixed.length > 0 && entries.some((entry) => entry.header.agent === "model")) {
    warnings.push(`the row of ${model} pools runs that differ in ${mixed.join(", ")}.`);
  }

  const count = (group: Entry[]) => sum(group.map((entry) => entry.count));
  const faults = count(entries.filter(({ episode }) => episode?.score === null));
  if (faults)
    warnings.push(`${model} has no score for ${faults} of ${count(entries)} episodes, after a fault.`);
  const pending = count(entries.filter(({ episode }) => episode === null));
  if (pending) {
    warnings.push(
      `${model} is in progress or was stopped, with ${pending} of ${count(entries)} episodes to play.`,
    );
  }
  // A fault is excused, so an agent that crashes on purpose would get to try again.
  const retried = sum(headersOf(entries).map((header) => header.retried.length));
  if (retried && entries.some(({ suite }) => suite))
    warnings.push(`${model} had ${retried} of its episodes played again, after a fault.`);
  const played = entries.flatMap(({ header, episode }) => (episode ? [{ header, episode }] : []));
  return [...warnings, ...caveatsOf(model, played)];
}

/** What a reader must know before comparing the rows that these entries make. */
export function comparabilityWarnings(entries: Entry[]): string[] {
  const models = groupBy(entries, (entry) => entry.model);
  return [
    ...differencesBetweenModels([...models.values()]),
    ...[...models].flatMap(([model, modelEntries]) => warningsForModel(model, modelEntries)),
  ];
}
