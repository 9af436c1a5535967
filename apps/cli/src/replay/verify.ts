import { type Difference, replayEpisode } from "@agentrology/agent";
import { resolveTaskIds } from "@agentrology/env/internal";
import type { Episode, EpisodeSummary, RunSettings } from "@agentrology/results";
import {
  caveatsOf,
  isAsPlanned,
  isSameFigure,
  mean,
  summariseEpisode,
  tasksOnHost,
} from "@agentrology/results/internal";
import type { OpenRun } from "@agentrology/results/node";
import type { Arenas } from "../shared/arena-options.js";
import { requireSameLibrary } from "../shared/library.js";

export interface EpisodeVerdict {
  task: string;
  seed: number | null;
  verdict: "confirmed" | "differs" | "unscored";
  recorded_score: number | null;
  replayed_score: number | null;
  differences: Difference[];
}

export interface Verification {
  confirmed: boolean;
  episodes: EpisodeVerdict[];
  /** Where the file contradicts itself, or is damaged. */
  problems: string[];
  /** What limits the confirmation, or may explain a difference. */
  notes: string[];
}

function isPlanned(episode: EpisodeSummary, settings: RunSettings): boolean {
  const repeat = (episode.seed ?? -1) - settings.seed;
  return (
    settings.task_ids.includes(episode.task) &&
    repeat >= 0 &&
    repeat < settings.repeats &&
    isAsPlanned(settings, episode)
  );
}

/** Episodes that each replay well can still make a false claim: copied, swapped in or left out. */
function departuresFromPlan(settings: RunSettings, episodes: EpisodeSummary[]): string[] {
  const problems: string[] = [];
  const seen = new Set<string>();
  for (const episode of episodes) {
    const name = `${episode.task} seed ${episode.seed}`;
    if (seen.has(name)) problems.push(`${name} appears more than once`);
    if (!isPlanned(episode, settings)) problems.push(`${name} does not match the run's settings`);
    seen.add(name);
  }
  // A failure that was taken out, or stripped of its score, looks just like an episode that was never played.
  const planned = settings.task_ids.length * settings.repeats;
  const scored = episodes.filter((episode) => episode.score !== null).length;
  if (scored < planned) {
    problems.push(
      `${planned - scored} of the run's ${planned} episodes have no score, so its totals cannot be confirmed`,
    );
  }
  return problems;
}

function wrongTotals({ claimed }: OpenRun, episodes: EpisodeSummary[]): string[] {
  const problems: string[] = [];
  const average = mean(episodes.map(({ score }) => score));
  if (average !== null && !isSameFigure(Number(claimed.average_score), average)) {
    problems.push(`average_score is ${claimed.average_score}, but the episodes' mean is ${average}`);
  }
  if (claimed.total_tasks_run !== episodes.length) {
    problems.push(
      `total_tasks_run is ${claimed.total_tasks_run}, but the file holds ${episodes.length} episodes`,
    );
  }
  return problems;
}

async function verifyEpisode(
  episode: Episode,
  arenas: Arenas,
  validator: boolean,
  notes: Set<string>,
): Promise<EpisodeVerdict> {
  const identity = { task: episode.task, seed: episode.seed };
  const recorded_score = episode.summary.final_score;
  if (recorded_score === null)
    return { ...identity, verdict: "unscored", recorded_score, replayed_score: null, differences: [] };

  requireSameLibrary(episode, arenas.techniques);
  const env = arenas.createEnvironment({ validator: validator && episode.provenance?.validator !== false });
  const { replayed, differences } = await replayEpisode(env, episode).finally(() => env.close());
  for (const field of ["image_hash", "backend", "validator"] as const) {
    const [then, now] = [episode.provenance?.[field], replayed.provenance?.[field]];
    if (then !== now) notes.add(`The run's ${field} was ${then}, and this replay's is ${now}.`);
  }
  if (episode.clock === "wall") notes.add("An episode followed real time, which a replay cannot repeat.");
  if (episode.provenance?.validator === false) notes.add("The run had the validator off.");
  const verdict = differences.length === 0 ? "confirmed" : "differs";
  return { ...identity, recorded_score, replayed_score: replayed.summary.final_score, differences, verdict };
}

/** Replays every scored episode, each with the validator as it was recorded, and checks the file's totals. */
export async function verifyRun(
  run: OpenRun,
  settings: RunSettings | null,
  arenas: Arenas,
  validator: boolean,
): Promise<Verification> {
  if (settings) resolveTaskIds(settings.task_ids.flatMap(tasksOnHost), arenas.tasks);
  const notes = new Set<string>();
  const episodes: EpisodeVerdict[] = [];
  const summaries: EpisodeSummary[] = [];
  for await (const episode of run.episodes) {
    episodes.push(await verifyEpisode(episode, arenas, validator, notes));
    summaries.push(summariseEpisode(episode));
  }

  const { retried } = run.header;
  if (retried.length > 0)
    notes.add(`The run replaced ${retried.length} unscored attempts, which it no longer holds.`);
  const played = summaries.map((episode) => ({ header: run.header, episode }));
  for (const caveat of caveatsOf(run.header.model, played)) notes.add(`In this run ${caveat}`);
  if (!settings) notes.add("This is a recording. Its client chose the hosts, and which episodes to finish.");
  const departures = settings ? departuresFromPlan(settings, summaries) : [];
  const problems = [...run.damage, ...departures, ...wrongTotals(run, summaries)];
  const confirmed = problems.length === 0 && episodes.every((episode) => episode.verdict !== "differs");
  return { confirmed, episodes, problems, notes: [...notes] };
}
