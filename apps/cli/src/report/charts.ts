import { mkdir, writeFile } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { type Episode, type Report, rewardChart, stepsChart, successChart } from "@agentrology/results";
import { isOfOwnSuite } from "@agentrology/results/internal";
import { type OpenRun, openRun } from "@agentrology/results/node";
import { UserError } from "../shared/errors.js";

const STANDALONE = { standalone: true };

/** The episode at `position`, from 1, or else the first with the most blocked commands. */
async function episodeToDraw(
  path: string,
  { episodes }: OpenRun,
  position?: number,
): Promise<Episode | undefined> {
  const blocked = (episode: Episode) => episode.steps.filter((step) => step.blocked).length;
  let chosen: Episode | undefined;
  let count = 0;
  for await (const episode of episodes) {
    if (++count === position) return episode;
    if (chosen === undefined || blocked(episode) > blocked(chosen)) chosen = episode;
  }
  if (position !== undefined) throw new UserError(`${path} has no episode ${position}: it holds ${count}.`);
  return chosen;
}

/** Writes two charts for each board and one for each file. Returns how many. */
export async function writeCharts(
  directory: string,
  report: Report,
  paths: string[],
  position?: number,
): Promise<number> {
  const charts = new Map<string, string>();
  for (const board of report.boards) {
    charts.set(`success-${board.id}`, successChart(board, STANDALONE));
    charts.set(`steps-${board.id}`, stepsChart(board, STANDALONE));
  }
  for (const path of paths) {
    const run = await openRun(path);
    const episode = await episodeToDraw(path, run, position);
    if (!episode) continue;
    const seed = episode.seed === null || isOfOwnSuite(run.header) ? "" : `, seed ${episode.seed}`;
    const title = `Total reward of ${episode.model} on ${episode.task}${seed}`;
    charts.set(
      `reward-${basename(path, extname(path))}`,
      rewardChart(episode.steps, { ...STANDALONE, title }),
    );
  }
  await mkdir(directory, { recursive: true });
  for (const [name, svg] of charts) await writeFile(join(directory, `${name}.svg`), `${svg}\n`);
  return charts.size;
}
