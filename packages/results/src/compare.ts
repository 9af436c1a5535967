import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Place } from "./board.js";
import { caveatsOf } from "./caveats.js";
import type { Interval } from "./clusters.js";
import { entriesOf, INCOMPLETE } from "./entries.js";
import { groupBy } from "./group.js";
import { type IncidentFigures, incidentFigures } from "./incident-figures.js";
import { meanDifferenceInterval, rateDifferenceInterval, signFlipTest } from "./paired.js";
import { type SettingDifference, settingDifferences } from "./run-differences.js";
import type { SuiteLabel } from "./schema.js";
import { mean, sum } from "./statistics.js";
import { isOfSuite } from "./suite-hosts.js";
import type { EpisodeSummary, RunSummary } from "./summary.js";

/** How sure a difference B − A is. Intervals are 95%. */
export interface Inference {
  success_interval: Interval;
  /** Exact and two-sided, for the difference in success. */
  p_value: number;
  /** Null where the differences have no spread to go by. */
  score_interval: Interval | null;
}

/** Figures over the hosts that both runs have a score for. */
export interface PairedFigures {
  pairs: number;
  solved_a: number;
  solved_b: number;
  score_a: number;
  score_b: number;
  /** B − A, as a share of the pairs. */
  success_difference: number;
  score_difference: number;
  /** The step budgets differ on some of these hosts, which is enough to make the scores differ. */
  unequal_budgets: boolean;
  /** Takes each pair as independent, so it speaks of these tasks alone. */
  by_host: Inference;
}

export type Host = Pick<EpisodeSummary, "task" | "seed">;

export interface HostComparison extends PairedFigures {
  /** Two runs of one suite have their clean and their infected hosts together. */
  host: Place["host"];
  /** Null for the Python original. On a suite's hosts, the suite's own. */
  task_version: string | null;
  /** Allows for clustering by task, so it speaks of tasks like these. Null with a single task, and in a suite. */
  by_task: Inference | null;
  tasks: (PairedFigures & { task: string })[];
  only_a: Host[];
  only_b: Host[];
  /** Where the hosts are incidents. Those are never pooled with drills. */
  incident?: { a: IncidentFigures; b: IncidentFigures };
}

export interface Comparison {
  a: string;
  b: string;
  /**
   * One for infected hosts, and one for clean ones, of drills and then of incidents, in each task version.
   * Two runs of one suite have one in all. Empty if no episodes pair up.
   */
  hosts: HostComparison[];
  /** The scored episodes of each run that have no scored partner, and so are in no figure. */
  unpaired: { a: number; b: number };
  differences: SettingDifference[];
  warnings: string[];
}

type Pair = { a: EpisodeSummary; b: EpisodeSummary };

/** Where these differ, the same task and seed need not be the same challenge. */
const HOST_SETTINGS = [
  "image_hash",
  "max_steps",
  "time_limit_s",
  "agent_timeout_s",
  "validator",
  "techniques",
  "dials",
  "own_techniques",
];

export const UNEQUAL_BUDGETS =
  "A score pays for the share of the step budget that is left, so the same play scores less under a smaller budget. A difference in score may come from that alone.";

const isIncident = ({ a }: Pair) => VARIANT_TRAITS[a.variant].generator === "incidents";
const versionOf = (episode: EpisodeSummary) => episode.provenance?.task_version ?? null;
const successGap = ({ a, b }: Pair) => Number(b.success) - Number(a.success);
const scoreGap = ({ a, b }: Pair) => (b.score ?? 0) - (a.score ?? 0);

function infer(clusters: Pair[][]): Inference {
  const successes = clusters.map((cluster) => cluster.map(successGap));
  return {
    success_interval: rateDifferenceInterval(successes),
    p_value: signFlipTest(successes),
    score_interval: meanDifferenceInterval(clusters.map((cluster) => cluster.map(scoreGap))),
  };
}

function figuresOf(pairs: Pair[]): PairedFigures {
  const average = (read: (pair: Pair) => number | null) => mean(pairs.map(read)) ?? 0;
  return {
    pairs: pairs.length,
    solved_a: pairs.filter(({ a }) => a.success).length,
    solved_b: pairs.filter(({ b }) => b.success).length,
    score_a: average(({ a }) => a.score),
    score_b: average(({ b }) => b.score),
    success_difference: average(successGap),
    score_difference: average(scoreGap),
    unequal_budgets: pairs.some(({ a, b }) => a.max_steps !== b.max_steps),
    by_host: infer(pairs.map((pair) => [pair])),
  };
}

function compareHosts(pairs: Pair[], suite?: SuiteLabel): HostComparison {
  const { a: first } = pairs[0] as Pair;
  const tasks = groupBy(pairs, ({ a }) => a.task);
  const solvedOnlyBy = (gap: number) =>
    pairs.filter((pair) => successGap(pair) === gap).map(({ a: { task, seed } }) => ({ task, seed }));
  const figuresFor = (side: keyof Pair) =>
    incidentFigures(pairs.flatMap((pair) => pair[side].incident ?? []));
  return {
    host: suite ? "all" : first.host,
    task_version: suite?.version ?? versionOf(first),
    ...figuresOf(pairs),
    by_task: tasks.size > 1 && !suite ? infer([...tasks.values()]) : null,
    tasks: [...tasks].map(([task, taskPairs]) => ({ task, ...figuresOf(taskPairs) })),
    only_a: solvedOnlyBy(-1),
    only_b: solvedOnlyBy(1),
    ...(pairs.some(isIncident) && { incident: { a: figuresFor("a"), b: figuresFor("b") } }),
  };
}

/** A run's scored episodes by their host. The Python original's hosts are never ours, nor is one version's another's. */
function scoredByHost({ header, episodes }: RunSummary): Map<string, EpisodeSummary[]> {
  return groupBy(
    episodes.filter((episode) => episode.score !== null),
    (episode) => {
      const { variant, task, seed, host } = episode;
      return JSON.stringify([header.format_version === 0, versionOf(episode), variant, task, seed, host]);
    },
  );
}

function warningsFor(side: string, run: RunSummary, unpaired: number): string[] {
  const { header, episodes } = run;
  const entries = entriesOf(run);
  const pending = sum(entries.map(({ episode, count }) => (episode ? 0 : count))) ?? 0;
  const faults = episodes.filter((episode) => episode.score === null).length;
  const unranked = new Set(entries.flatMap((entry) => entry.unranked_because ?? []));
  unranked.delete(INCOMPLETE);
  const played = episodes.map((episode) => ({ header, episode }));
  return [
    unranked.size > 0 && `it is not ranked (${[...unranked].join(", ")}).`,
    pending > 0 &&
      `it is unfinished, with ${pending} of ${pending + episodes.length} episodes still to play.`,
    faults > 0 && `a fault left ${faults} of its episodes unscored.`,
    unpaired > 0 &&
      `the other run has no score to pair with ${unpaired} of its episodes, so they are left out.`,
    ...caveatsOf(header.model, played),
  ].flatMap((warning) => (warning ? `${side}: ${warning}` : []));
}

/** Drills and incidents each have versions of their own, so only the same task can show a difference. */
function versionWarnings(a: RunSummary, b: RunSummary): string[] {
  const versionsIn = ({ episodes }: RunSummary) =>
    new Map(
      episodes.filter(({ score }) => score !== null).map((episode) => [episode.task, versionOf(episode)]),
    );
  const ofB = versionsIn(b);
  const clashes = [...versionsIn(a)].flatMap(([task, version]) => {
    const other = ofB.get(task);
    return version && other && other !== version
      ? `A has task version ${version} where B has ${other}. Those are other hosts and other rules, so they are not paired.`
      : [];
  });
  return [...new Set(clashes)];
}

function kindsOfHost(pairs: Pair[]): Pair[][] {
  const kindOf = (pair: Pair) => `${isIncident(pair)} ${pair.a.host === "clean"} ${versionOf(pair.a)}`;
  return [...groupBy(pairs, kindOf)].sort(([x], [y]) => x.localeCompare(y, "en")).map(([, kind]) => kind);
}

function sharedSuite(a: RunSummary, b: RunSummary, pairs: Pair[]): SuiteLabel | undefined {
  const [first, second] = [a.header.settings, b.header.settings];
  if (!first?.suite || first.suite.digest !== second?.suite?.digest || pairs.length === 0) return undefined;
  return pairs.every((pair) => isOfSuite(first, pair.a) && isOfSuite(second, pair.b))
    ? first.suite
    : undefined;
}

/** The episodes on which two runs are compared. */
export function pairsOf(a: RunSummary, b: RunSummary): Pair[] {
  const second = scoredByHost(b);
  // A file that holds a host twice has been edited. Counting it twice would overstate the evidence.
  return [...scoredByHost(a)]
    .flatMap(([host, [episode]]): Pair[] => {
      const partner = second.get(host)?.[0];
      return episode && partner ? [{ a: episode, b: partner }] : [];
    })
    .sort((x, y) => x.a.task.localeCompare(y.a.task, "en") || (x.a.seed ?? 0) - (y.a.seed ?? 0));
}

/** Compares two runs on the hosts that both have a score for: the same task version, variant, task and seed. */
export function compareRuns(a: RunSummary, b: RunSummary): Comparison {
  const pairs = pairsOf(a, b);
  const suite = sharedSuite(a, b, pairs);
  const hosts = suite ? [compareHosts(pairs, suite)] : kindsOfHost(pairs).map((kind) => compareHosts(kind));

  const leftOver = ({ episodes }: RunSummary) =>
    episodes.filter(({ score }) => score !== null).length - pairs.length;
  const unpaired = { a: leftOver(a), b: leftOver(b) };
  const differences = settingDifferences(a, b);
  const paired = (run: RunSummary, side: keyof Pair) => ({
    ...run,
    episodes: pairs.map((pair) => pair[side]),
  });
  const unequal = settingDifferences(paired(a, "a"), paired(b, "b"))
    .map(({ setting }) => setting)
    // Only an outside agent has a time-out.
    .filter((name) => name !== "agent_timeout_s" || a.header.agent === b.header.agent)
    .filter((name) => HOST_SETTINGS.includes(name));
  const isSameRun = a.header.run_id !== null && a.header.run_id === b.header.run_id;
  const warnings = [
    ...(isSameRun ? ["A and B are the same run."] : []),
    ...(unequal.length > 0
      ? [`A and B differ in ${unequal.join(", ")}, so they did not face the same test.`]
      : []),
    ...(hosts.some((kind) => kind.unequal_budgets) ? [UNEQUAL_BUDGETS] : []),
    ...versionWarnings(a, b),
    ...warningsFor("A", a, unpaired.a),
    ...warningsFor("B", b, unpaired.b),
  ];
  return { a: a.header.model, b: b.header.model, hosts, unpaired, differences, warnings };
}
