import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Statistics } from "./board.js";
import { refusedSettings } from "./caveats.js";
import { clusteredInterval, type Interval } from "./clusters.js";
import type { Entry } from "./entries.js";
import { groupBy } from "./group.js";
import { type Headline, headlineOf, stratifiedInterval } from "./headline.js";
import { incidentFigures } from "./incident-figures.js";
import type { RunSettings } from "./schema.js";
import { mean, passAllK, passAtK, sum, wilsonInterval } from "./statistics.js";
import type { EpisodeSummary } from "./summary.js";

function scoredEpisodes(entries: Entry[]): EpisodeSummary[] {
  return entries.flatMap(({ episode }) => (episode && episode.score !== null ? [episode] : []));
}

function countSolved(episodes: EpisodeSummary[]): number {
  return episodes.filter((episode) => episode.success).length;
}

/** Another seed is another host, and no second attempt, except in a variant that has one host for each task. */
function byHost(episodes: EpisodeSummary[]): EpisodeSummary[][] {
  const hostOf = ({ task, seed, variant }: EpisodeSummary) =>
    `${task} ${VARIANT_TRAITS[variant].seeded ? seed : ""}`;
  return [...groupBy(episodes, hostOf).values()];
}

export function attemptsAtHosts(entries: Entry[]): number[] {
  return byHost(scoredEpisodes(entries)).map((attempts) => attempts.length);
}

function isIncident({ variant }: Pick<Entry, "variant">): boolean {
  return VARIANT_TRAITS[variant].generator === "incidents";
}

/** The drills stand for tasks like them. The incidents' tiers are all that there are, so they are strata. */
function intervalOf(scored: EpisodeSummary[]): Interval {
  const tasks = [...groupBy(scored, (episode) => episode.task).values()];
  if (tasks.length === 1 || !scored.every(isIncident))
    return clusteredInterval(tasks.map((episodes) => episodes.map(({ success }) => Number(success))));
  return stratifiedInterval(
    tasks.map((episodes) => {
      const hosts = byHost(episodes).length;
      const solved = (hosts * countSolved(episodes)) / episodes.length;
      return { weight: episodes.length / scored.length, scored: hosts, solved };
    }),
  );
}

export function statisticsOf(entries: Entry[], k: number): Statistics {
  const scored = scoredEpisodes(entries);
  const solved = countSolved(scored);
  const [low, high] = scored.length > 0 ? intervalOf(scored) : [null, null];
  const unclustered = scored.length > 0 ? wilsonInterval(solved, scored.length) : null;
  const refused = entries.flatMap(({ header, episode }) =>
    episode && episode.score !== null ? refusedSettings({ header, episode }) : [],
  );
  const hosts = byHost(scored);
  const meanOverHosts = (estimate: typeof passAtK) => {
    const estimates = hosts.map((attempts) => estimate(countSolved(attempts), attempts.length, k));
    return estimates.includes(null) ? null : mean(estimates);
  };
  const clean = scored.filter(({ host }) => host === "clean");
  return {
    episodes: sum(entries.map((entry) => entry.count)) ?? 0,
    scored: scored.length,
    solved,
    success_rate: scored.length > 0 ? solved / scored.length : null,
    success_low: low,
    success_high: high,
    mean_score: mean(scored.map((episode) => episode.score)),
    mean_steps: mean(scored.map((episode) => episode.steps)),
    pass_at_k: meanOverHosts(passAtK),
    pass_all_k: meanOverHosts(passAllK),
    damage_rate: mean(scored.map(({ health }) => (health === null ? null : Number(health < 1)))),
    violations: sum(scored.map((episode) => episode.violations)) ?? 0,
    prompt_tokens: sum(scored.map((episode) => episode.prompt_tokens)),
    completion_tokens: sum(scored.map((episode) => episode.completion_tokens)),
    cached_tokens: sum(scored.map((episode) => episode.cached_tokens)),
    unclustered_low: unclustered?.[0] ?? null,
    unclustered_high: unclustered?.[1] ?? null,
    pending: sum(entries.map(({ episode, count }) => (episode ? 0 : count))) ?? 0,
    cut_off_replies: sum(scored.map((episode) => episode.cut_off_replies)) ?? 0,
    refused_settings: [...new Set(refused)],
    clean_scored: clean.length,
    clean_solved: countSolved(clean),
    ...(entries.some(isIncident) && {
      incident: incidentFigures(scored.flatMap(({ incident }) => incident ?? [])),
    }),
  };
}

/** The headline of entries of one suite. */
export function headlineOfEntries(entries: Entry[], { task_ids, repeats }: RunSettings): Headline {
  const byTask = groupBy(scoredEpisodes(entries), ({ task }) => task);
  return headlineOf(
    task_ids.map((task) => {
      const hosts = [...groupBy(byTask.get(task) ?? [], ({ seed }) => String(seed)).values()];
      const solved = sum(hosts.map((attempts) => countSolved(attempts) / attempts.length)) ?? 0;
      return { hosts: repeats, scored: hosts.length, solved };
    }),
  );
}
