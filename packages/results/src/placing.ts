// Which board an entry goes on, and what that board is called.
import { variantSchema } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { SPLITS } from "@agentrology/tasks/internal/splits";
import type { Board, Place } from "./board.js";
import { type BoardKind, type Entry, entriesOf } from "./entries.js";
import type { RunSettings } from "./schema.js";
import { describeSeeds, seedsBySplit, splitOfHost } from "./seeds.js";
import { settingsOfTask } from "./settings.js";
import { describeSuite } from "./suite-hosts.js";
import type { RunSummary } from "./summary.js";

const TITLES: Record<BoardKind, string> = {
  models: "Models",
  agents: "Outside agents",
  original: "Runs of the Python original",
  unranked: "Not ranked",
};

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** The runs' entries. One that has yet to reach an arena waits with the newest version of its variant. */
export function placedEntries(runs: RunSummary[]): Entry[] {
  const entries = runs.flatMap(entriesOf);
  const newest = new Map<string, string>();
  for (const { variant, task_version } of entries) {
    if (task_version !== null && byNumber(task_version, newest.get(variant) ?? "") > 0)
      newest.set(variant, task_version);
  }
  for (const entry of entries) {
    if (entry.kind !== "original" && (entry.episode?.score ?? null) === null)
      entry.task_version ??= newest.get(entry.variant) ?? null;
  }
  return entries;
}

export function placeOf({ kind, suite, variant, host, task_version, split, header }: Entry): Place {
  const { settings } = header;
  if (!suite || !settings) return { kind, suite: null, variant, host, task_version, split };
  const versions = Object.entries(suite.task_versions);
  const seeded = settings.task_ids
    .map((task) => settingsOfTask(settings, task).variant)
    .find((played) => VARIANT_TRAITS[played].seeded);
  const splits = seedsBySplit(settings).flatMap(([first]) => splitOfHost(seeded ?? variant, first) ?? []);
  return {
    kind,
    suite,
    variant: settings.variant,
    host: "all",
    task_version: versions
      .map(([of, version]) => (versions.length > 1 ? `${version} of ${of}` : version))
      .join(", "),
    split: splits.join(" and ") || null,
  };
}

/** Fit for a URL and a file name, whatever a file gives as its version or digest. */
export function boardIdOf({ kind, suite, variant, host, task_version, split }: Entry): string {
  const version = task_version === null ? null : `v${task_version}`;
  const hosts = VARIANT_TRAITS[variant].mayBeClean ? host : null;
  return (suite ? [kind, "suite", suite.digest] : [kind, variant, hosts, split, version])
    .flatMap((part) => part?.replace(/[^a-z\d.]/gi, (character) => `_${character.charCodeAt(0)}_`) ?? [])
    .join("-");
}

/** What was played, such as `incident, infected hosts, test split, version 2`. */
export function describePlace({ suite, variant, host, task_version, split }: Place): string {
  if (suite) return describeSuite(suite);
  const hosts = VARIANT_TRAITS[variant].mayBeClean && host !== "all" && `${host} hosts`;
  return [variant, hosts, split && `${split} split`, task_version && `version ${task_version}`]
    .filter(Boolean)
    .join(", ");
}

export function titleOf(place: Place): string {
  return `${TITLES[place.kind]}: ${describePlace(place)}`;
}

/** A suite's hosts and budgets in a sentence. The seeds of a user's own suite may be secret, and are left out. */
export function describeSuiteHosts({ suite, split, task_version }: Place, settings: RunSettings): string {
  const { task_ids, repeats, max_steps, incident_max_steps, estate_max_steps, time_limit_s } = settings;
  const seeds = suite?.built_in ? `seeds ${describeSeeds(seedsBySplit(settings))}` : "seeds not shown";
  const facts = [
    `${task_ids.length * repeats} hosts: ${repeats} of each of ${task_ids.join(", ")}`,
    split && `${split} split, ${seeds}`,
    `task version ${task_version}`,
    `${max_steps} steps${incident_max_steps ? `, and ${incident_max_steps} in an incident` : ""}${estate_max_steps ? `, and ${estate_max_steps} in an estate` : ""}`,
    time_limit_s && `${time_limit_s} s on the episode's clock`,
  ];
  return `${facts.filter(Boolean).join("; ")}.`;
}

/** Suites lead, and a newer version comes before an older one. */
export function compareBoards(a: Board, b: Board): number {
  const order = (list: readonly (string | null)[], read: (board: Board) => string | null) =>
    list.indexOf(read(a)) - list.indexOf(read(b));
  return (
    order(Object.keys(TITLES), ({ kind }) => kind) ||
    Number(a.suite === null) - Number(b.suite === null) ||
    order(variantSchema.options, ({ variant }) => variant) ||
    byNumber(b.task_version ?? "", a.task_version ?? "") ||
    order(Object.keys(SPLITS).reverse(), ({ split }) => split) ||
    Number(a.host === "clean") - Number(b.host === "clean") ||
    byNumber(a.title, b.title)
  );
}
