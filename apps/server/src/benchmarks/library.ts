import { DEFAULT_VARIANT } from "@agentrology/env/internal/variants";
import { buildReport, compareRuns } from "@agentrology/results";
import { distinctRuns } from "@agentrology/results/internal";
import type { Compared, EpisodePage, RunList, RunRow, RunState, SavedEpisode } from "@agentrology/web/api";
import { Failure } from "../errors.js";
import { notFound } from "../http/route.js";
import { pick, type Query } from "./filters.js";
import { readEpisode, type SavedFile, type SavedRun } from "./saved-file.js";

const PAGE_SIZE = 50;

/** A killed run cannot say that it has stopped, and a slow model can take this long over one episode. */
const MAX_IDLE_SECONDS = 30 * 60;

function runsOf(files: SavedFile[]): SavedRun[] {
  return files.flatMap(({ run }) => run ?? []);
}

/** The name is looked up among the folder's files, and never becomes part of a path. */
function named(files: SavedFile[], name: string | undefined): SavedFile {
  return files.find(({ file }) => file === name) ?? notFound("run");
}

function stateOf({ problem, run }: SavedFile, pending: number, idleSeconds: number): RunState {
  if (problem) return "damaged";
  if (pending === 0) return "complete";
  return run?.isOpen && idleSeconds < MAX_IDLE_SECONDS ? "in_progress" : "unfinished";
}

function toRunRow(
  saved: SavedFile,
  { file, header, episodes, changedMs }: SavedRun,
  isCopy: boolean,
): RunRow {
  const { model, timestamp, settings, format_version } = header;
  const planned = Math.max(episodes.length, settings ? settings.task_ids.length * settings.repeats : 0);
  const pending = planned - episodes.length;
  const idle_seconds = Math.max(0, (Date.now() - changedMs) / 1000);
  const last = episodes.at(-1);
  return {
    file,
    model,
    timestamp,
    original: format_version === 0,
    copy: isCopy,
    variant: settings?.variant ?? DEFAULT_VARIANT,
    suite: settings?.suite?.name ?? null,
    episodes: planned,
    pending,
    state: stateOf(saved, pending, idle_seconds),
    last_fault: last?.score === null ? last.stop_reason : null,
    idle_seconds,
    scored: episodes.filter((episode) => episode.score !== null).length,
    solved: episodes.filter((episode) => episode.success).length,
  };
}

/** Answers the viewer's questions about some saved runs. `sealed` counts the files that were kept from it. */
export class RunLibrary {
  constructor(
    private readonly files: SavedFile[],
    private readonly sealed: number,
    private readonly published: boolean,
  ) {}

  /** The named files, or all of them. */
  list(names?: string[]): RunList {
    const files = names?.map((name) => named(this.files, name)) ?? this.files;
    const runs = runsOf(files);
    const counted = new Set(distinctRuns(runs));
    const rows = files.flatMap((saved) =>
      saved.run ? toRunRow(saved, saved.run, !counted.has(saved.run)) : [],
    );
    return {
      runs: rows.sort((a, b) => b.timestamp.localeCompare(a.timestamp)),
      report: buildReport(runs),
      problems: files.flatMap(({ problem }) => problem ?? []),
      sealed: this.sealed,
      published: this.published,
    };
  }

  compare({ a, b }: Query): Compared {
    const files = [named(this.files, a), named(this.files, b)];
    const problems = files.flatMap(({ problem }) => problem ?? []);
    const [first, second] = runsOf(files);
    if (!first || !second) throw new Failure("INVALID_INPUT", problems.join(" "));
    return { ...compareRuns(first, second), problems };
  }

  episodes(query: Query): EpisodePage {
    const { episodes: all, isPicked } = pick(runsOf(this.files), query);
    const rows = all.filter(isPicked);
    const pages = Math.max(1, Math.ceil(rows.length / PAGE_SIZE));
    const page = Math.min(pages, Math.max(1, Number.parseInt(query.page ?? "", 10) || 1));
    const valuesOf = (field: "task" | "model"): string[] => [...new Set(all.map((row) => row[field]))].sort();
    return {
      rows: rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
      total: rows.length,
      page,
      pages,
      tasks: valuesOf("task"),
      models: valuesOf("model"),
      published: this.published,
    };
  }

  /** `wanted` is a key or a number. The neighbours are those in the list that `query` picks. */
  async episode(name: string, wanted: string, query: Query): Promise<SavedEpisode> {
    const { files } = this;
    const { path, run } = named(files, name);
    const row = run?.episodes.find(({ key, number }) => key === wanted || String(number) === wanted);
    if (!run || !row) notFound("episode");

    const { episodes, isPicked } = pick(
      runsOf(files),
      query.runs === "all" ? query : { ...query, file: name },
    );
    const list = episodes.filter((other) => other === row || isPicked(other));
    const index = list.indexOf(row);
    return {
      row,
      episode: (await readEpisode(path, row.key)) ?? notFound("episode"),
      published: this.published,
      place:
        index === -1
          ? null
          : { number: index + 1, of: list.length, previous: list[index - 1], next: list[index + 1] },
    };
  }
}
