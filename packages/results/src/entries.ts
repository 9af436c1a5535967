import type { Provenance, Variant } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Split } from "@agentrology/tasks/internal/splits";
import { groupBy } from "./group.js";
import type { RunHeader, SuiteLabel } from "./schema.js";
import { holdsSeed, type SeedRange, seedsBySplit, splitOfHost } from "./seeds.js";
import { settingsOfTask } from "./settings.js";
import { isOfSuite } from "./suite-hosts.js";
import type { EpisodeSummary, RunSummary } from "./summary.js";

/** All but `unranked` are ranked, and never against each other. `agents` holds the runs of `--agent-cmd`. */
export type BoardKind = "models" | "agents" | "original" | "unranked";

/** Where episodes belong in a report. */
export interface Entry {
  kind: BoardKind;
  suite: SuiteLabel | null;
  variant: Variant;
  host: EpisodeSummary["host"];
  /** Null in the original's files, and in a run that has yet to reach an arena. */
  task_version: string | null;
  split: Split | null;
  /** The seeds that its run has in that split. */
  seeds: SeedRange | null;
  model: string;
  unranked_because: string | null;
  task: string;
  header: RunHeader;
  /** Null for episodes that were planned and never finished. */
  episode: EpisodeSummary | null;
  /** How many episodes the entry stands for. */
  count: number;
}

/** The hosts that an agent failed to finish are seldom the easy ones, so a part of a run says too little. */
export const INCOMPLETE = "incomplete";

function isOriginal(header: RunHeader): boolean {
  return header.format_version === 0;
}

function rankedKind(header: RunHeader): BoardKind {
  if (isOriginal(header)) return "original";
  return header.agent === "command" ? "agents" : "models";
}

function suiteOf({ settings }: RunHeader, episode: EpisodeSummary | null): SuiteLabel | null {
  return settings?.suite && (episode === null || isOfSuite(settings, episode)) ? settings.suite : null;
}

/** Why an episode may not be ranked, or null if it may. */
function unrankedReason(header: RunHeader, episode: EpisodeSummary | null): string | null {
  if (isOriginal(header)) return null;
  if (header.agent === "human") return "a person";
  if (header.agent === "recorded") return "recorded";
  if (header.agent !== "model" && header.agent !== "command") return "scripted";
  const provenance: Provenance | null = episode?.provenance ?? null;
  if (header.settings?.validator === false || provenance?.validator === false) return "validator off";
  if (provenance?.isolated === false) return "not isolated";
  // A suite's digest covers its techniques and dials, so all on its board met the same ones.
  if ((episode?.techniques || provenance?.own_techniques) && !suiteOf(header, episode))
    return "chosen techniques";
  if (episode?.dials && !suiteOf(header, episode)) return "dials turned";
  const scored = episode !== null && episode.score !== null;
  return scored && provenance === null ? "unknown arena" : null;
}

/** What a run has yet to play, by task and split. */
function stillToPlay({ settings }: RunHeader, played: Entry[]) {
  if (!settings) return [];
  const byTask = groupBy(played, ({ task }) => task);
  return settings.task_ids.flatMap((task) => {
    const own = byTask.get(task)?.filter(({ suite }) => suite || !settings.suite) ?? [];
    const seen = [...new Set(own.map(({ episode }) => episode?.seed ?? null))];
    return seedsBySplit(settings).flatMap(([first, last]) => {
      const count = last - first + 1 - seen.filter((seed) => holdsSeed([first, last], seed)).length;
      return count > 0 ? { task, variant: settingsOfTask(settings, task).variant, seed: first, count } : [];
    });
  });
}

/** An entry for each episode, in their order, and then those for what is still to play. */
export function entriesOf({ header, episodes }: RunSummary): Entry[] {
  // An episode that never reached an arena belongs with the rest of its run.
  const inArenas = groupBy(
    episodes.filter((episode) => episode.provenance !== null),
    (episode) => episode.variant,
  );
  const anyInArena = episodes.find((episode) => episode.provenance !== null) ?? null;
  const plannedSeeds = header.settings ? seedsBySplit(header.settings) : [];

  function place(episode: EpisodeSummary | null, variant: Variant, seed: number | null) {
    const reachedArena = episode !== null && (episode.provenance !== null || episode.score !== null);
    const typical = reachedArena ? episode : inArenas.get(variant)?.[0];
    const reason = unrankedReason(header, typical ?? anyInArena);
    const isSeeded = seed !== null && VARIANT_TRAITS[variant].seeded;
    return {
      header,
      episode,
      variant,
      model: header.model,
      kind: reason ? "unranked" : rankedKind(header),
      unranked_because: reason,
      suite: suiteOf(header, episode),
      task_version: typical?.provenance?.task_version ?? null,
      split: splitOfHost(variant, seed),
      seeds: isSeeded ? (plannedSeeds.find((range) => holdsSeed(range, seed)) ?? [seed, seed]) : null,
    } satisfies Partial<Entry>;
  }

  const played = episodes.map((episode): Entry => {
    const { variant, seed, host, task } = episode;
    return { ...place(episode, variant, seed), host, task, count: 1 };
  });
  const pending = stillToPlay(header, played).map(
    ({ task, variant, seed, count }): Entry => ({
      ...place(null, variant, seed),
      host: "infected",
      task,
      count,
    }),
  );
  const entries = [...played, ...pending];

  // A run that changed its arena half-way is whole on no board.
  const isWholeOnItsBoard = (group: Entry[]) =>
    new Set(group.map(({ kind, task_version }) => `${kind} ${task_version}`)).size === 1;
  const isComplete =
    entries.every(({ episode }) => episode !== null && episode.score !== null) &&
    [...groupBy(entries, ({ variant }) => variant).values()].every(isWholeOnItsBoard);
  if (!isComplete) for (const entry of entries) entry.unranked_because ??= INCOMPLETE;
  return entries;
}
