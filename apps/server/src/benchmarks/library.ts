import { DEFAULT_VARIANT } from "@agentrology/env/internal/variants";
import { buildReport, compareRuns } from "@agentrology/results";
import { boardIdOf, distinctRuns, placedEntries } from "@agentrology/results/internal";
import type { Compared, EpisodePage, EpisodeRow, RunList, RunRow, SavedEpisode } from "@agentrology/web/api";
import { Failure } from "../errors.js";
import { notFound } from "../http/route.js";
import { readEpisode, type SavedFile, type SavedRun } from "./saved-file.js";

type Query = Record<string, string>;

const PAGE_SIZE = 50;

function outcomeOf({ success }: EpisodeRow): string {
  if (success === null) return "unscored";
  return success ? "solved" : "failed";
}

/** Each gives the values under which a row is found. */
const FILTERS: Record<string, (row: EpisodeRow) => (string | null)[]> = {
  model: (row) => [row.model],
  task: (row) => [row.task],
  variant: (row) => [row.variant],
  host: (row) => [row.host],
  technique: (row) => row.incident?.techniques.map(({ id }) => id) ?? [],
  outcome: (row) => [outcomeOf(row)],
};

/** The episodes behind a board's rows. `standing` is why their runs are not ranked, or `complete`. */
function onBoard(files: SavedFile[], { board, standing }: Query): Set<unknown> {
  const entries = placedEntries(distinctRuns(runsOf(files))).filter(
    (entry) =>
      (!board || boardIdOf(entry) === board) &&
      (!standing || (entry.unranked_because ?? "complete") === standing),
  );
  return new Set(entries.map(({ episode }) => episode));
}

function isPickedBy(files: SavedFile[], query: Query): (row: EpisodeRow) => boolean {
  const filters = Object.entries(FILTERS).filter(([name]) => query[name]);
  const placed = query.board || query.standing ? onBoard(files, query) : undefined;
  return (row) =>
    (placed?.has(row) ?? true) && filters.every(([name, read]) => read(row).includes(query[name] ?? ""));
}

function runsOf(files: SavedFile[]): SavedRun[] {
  return files.flatMap(({ run }) => run ?? []);
}

/** The name is looked up among the folder's files, and never becomes part of a path. */
function named(files: SavedFile[], name: string | undefined): SavedFile {
  return files.find(({ file }) => file === name) ?? notFound("run");
}

/** The episodes of one file or, as on the leaderboards, of every run once. */
function episodesOf(files: SavedFile[], name: string | undefined): EpisodeRow[] {
  const runs = name ? runsOf(files).filter(({ file }) => file === name) : distinctRuns(runsOf(files));
  return runs.flatMap(({ episodes }) => episodes);
}

function toRunRow({ file, header, episodes, changedMs }: SavedRun, isCopy: boolean): RunRow {
  const { model, timestamp, settings, format_version } = header;
  const planned = Math.max(episodes.length, settings ? settings.task_ids.length * settings.repeats : 0);
  return {
    file,
    model,
    timestamp,
    original: format_version === 0,
    copy: isCopy,
    variant: settings?.variant ?? DEFAULT_VARIANT,
    suite: settings?.suite?.name ?? null,
    episodes: planned,
    pending: planned - episodes.length,
    idle_seconds: Math.max(0, (Date.now() - changedMs) / 1000),
    scored: episodes.filter((episode) => episode.score !== null).length,
    solved: episodes.filter((episode) => episode.success).length,
  };
}

/** Answers the viewer's questions about some saved runs. `sealed` counts the files that were kept from it. */
export class RunLibrary {
  constructor(
    private readonly files: SavedFile[],
    private readonly sealed: number,
  ) {}

  /** The named files, or all of them. */
  list(names?: string[]): RunList {
    const files = names?.map((name) => named(this.files, name)) ?? this.files;
    const runs = runsOf(files);
    const counted = new Set(distinctRuns(runs));
    const rows = runs.map((run) => toRunRow(run, !counted.has(run)));
    return {
      runs: rows.sort((a, b) => b.timestamp.localeCompare(a.timestamp)),
      report: buildReport(runs),
      problems: files.flatMap(({ problem }) => problem ?? []),
      sealed: this.sealed,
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
    const all = episodesOf(this.files, query.file);
    const rows = all.filter(isPickedBy(this.files, query));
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
    };
  }

  /** `wanted` is a key or a number. The neighbours are those in the list that `query` picks. */
  async episode(name: string, wanted: string, query: Query): Promise<SavedEpisode> {
    const { files } = this;
    const { path, run } = named(files, name);
    const row = run?.episodes.find(({ key, number }) => key === wanted || String(number) === wanted);
    if (!run || !row) notFound("episode");

    const isPicked = isPickedBy(files, query);
    const list = episodesOf(files, query.runs === "all" ? undefined : name).filter(
      (other) => other === row || isPicked(other),
    );
    const index = list.indexOf(row);
    return {
      row,
      episode: (await readEpisode(path, row.key)) ?? notFound("episode"),
      episodesInRun: run.episodes.length,
      place:
        index === -1
          ? null
          : { number: index + 1, of: list.length, previous: list[index - 1], next: list[index + 1] },
    };
  }
}
