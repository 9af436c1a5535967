import type { EpisodeSpec } from "@agentrology/agent";
import type { EpisodeSummary, RunSettings } from "@agentrology/results";
import { mean, pendingEpisodes, settingsOfTask, summariseEpisode } from "@agentrology/results/internal";
import { createRunFile, type ResumedRun, resumeRunFile } from "@agentrology/results/node";
import type { Ending } from "@agentrology/server/internal";
import { loadTaskFiles } from "../shared/arena-options.js";
import { printNote, printWarning, safeLine } from "../shared/output.js";
import { concludeRun } from "./conclude.js";
import { resolveEndpoint } from "./endpoint.js";
import { extraBodyToSend } from "./endpoint-fields.js";
import { openEnvironments } from "./environments.js";
import { announcement } from "./forecast.js";
import { openLog } from "./log.js";
import type { RunOptions, WasTyped } from "./options.js";
import { type Plan, planRun } from "./plan.js";
import { playEpisodes } from "./play.js";
import { createPlayer } from "./players.js";
import { Progress } from "./progress.js";
import { heldToSuite } from "./suite.js";

function* specsToPlay(settings: RunSettings, finished: EpisodeSummary[]): Generator<EpisodeSpec> {
  for (const planned of pendingEpisodes(settings, finished))
    yield { ...planned, ...settingsOfTask(settings, planned.task) };
}

function tallyOf({ task_ids, repeats }: RunSettings, episodes: EpisodeSummary[]): Ending["run"] {
  const scores = episodes.flatMap(({ score }) => score ?? []);
  return {
    planned: task_ids.length * repeats,
    scored: scores.length,
    solved: episodes.filter(({ success }) => success).length,
    mean_score: mean(scores),
  };
}

async function openResultFile({ header, resumePath }: Plan, directory: string): Promise<ResumedRun> {
  if (resumePath === null) return { writer: createRunFile(directory, header), kept: [], backup: null };
  const resumed = await resumeRunFile(resumePath);
  if (resumed.backup) {
    printWarning(
      `${resumePath} was damaged. Its whole episodes are kept, and its old bytes are in ${resumed.backup}.`,
    );
  }
  return resumed;
}

export async function executeRun(options: RunOptions, wasTyped: WasTyped): Promise<void> {
  // Every mistake that needs no arena is found first, as the first arena may mean building an image.
  const own = await loadTaskFiles(options);
  const plan = await planRun(options, wasTyped, own);
  const { header, settings } = plan;
  const recordedUrl = plan.resumePath === null ? null : settings.api_base_url;
  const endpoint = header.agent === "model" ? resolveEndpoint(options, process.env, recordedUrl) : null;
  const extraBody = endpoint ? extraBodyToSend(options.extraBody, settings.extra_body) : {};
  for (const warning of endpoint?.warnings ?? []) printWarning(warning);
  const log = openLog(header, options.logFile);

  const environments = await openEnvironments({ ...options, validator: settings.validator });
  const ending: Ending = {};
  try {
    const { writer, kept: episodes } = await openResultFile(plan, options.benchmarkDir);
    const total = settings.task_ids.length * settings.repeats - episodes.length;
    const isPerson = header.agent === "human";
    const workers = isPerson ? 1 : Math.min(options.concurrency, total);
    const labels = {
      benchmark: header.benchmark,
      model: header.model,
      api_base_url: endpoint?.baseUrl ?? null,
    };
    log.write(`Playing ${total} episodes into ${writer.path}`);
    if (!isPerson) printNote(safeLine(announcement(plan, specsToPlay(settings, episodes))));

    const progress = new Progress({
      log,
      labels,
      total,
      showLines: !options.quiet && !options.json,
      holdLines: workers > 1,
      showDetail: options.dev === true,
      showStatus: process.stderr.isTTY && process.env.TERM !== "dumb" && !isPerson,
    });
    const player = createPlayer({
      plan,
      options: { ...options, agentTimeout: settings.agent_timeout_s ?? options.agentTimeout },
      endpoint,
      extraBody,
      own,
      onNotice: (text) => progress.notice("WARN", text),
      onAside: (text) => progress.aside(text),
    });
    const stoppedBy = await playEpisodes({
      specs: specsToPlay(settings, [...episodes]),
      workers,
      environments: heldToSuite(environments, settings),
      player,
      labels,
      progress,
      save(episode) {
        writer.save(episode);
        episodes.push(summariseEpisode(episode));
      },
    });
    ending.run = tallyOf(settings, episodes);
    progress.close();
    writer.close();
    await player.close?.();

    await concludeRun({ header, episodes }, writer.path, options);
    if (stoppedBy !== undefined) throw stoppedBy;
  } finally {
    log.close();
    await environments.close(ending);
  }
}
