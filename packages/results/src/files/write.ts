import { randomBytes } from "node:crypto";
import {
  closeSync,
  copyFileSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { ResultFileError } from "../parse.js";
import type { Episode, RunHeader } from "../schema.js";
import { type EpisodeSummary, summariseEpisode, withoutPackages } from "../summary.js";
import { episodeLine, headerLine, totalsLine } from "./layout.js";
import { fileNamePart } from "./name.js";
import { openRun } from "./read.js";

export interface RunWriter {
  readonly path: string;
  /** When this returns, the episode is on disk and the file is valid JSON. */
  save(episode: Episode): void;
  close(): void;
}

interface Tally {
  episodes: number;
  scored: number;
  scoreSum: number;
}

/** Writes are synchronous, so neither a signal nor another episode can come between their parts. */
class RunFile {
  readonly descriptor: number;
  private isOpen = true;
  /** Where the totals begin, and the next episode goes. */
  private end = 0;
  private tally: Tally = { episodes: 0, scored: 0, scoreSum: 0 };
  /** The hashes of the package lists that the file holds, each in an episode that a resume will keep. */
  private readonly listed = new Set<string | undefined>();

  constructor(
    private readonly path: string,
    header: RunHeader,
  ) {
    this.descriptor = openSync(path, "wx");
    try {
      this.insert(headerLine(header), this.tally);
    } catch (cause) {
      closeSync(this.descriptor);
      rmSync(path, { force: true });
      throw new ResultFileError(`Cannot write ${path}: ${(cause as Error).message}`, { cause });
    }
  }

  append(episode: Episode): void {
    const { episodes, scored, scoreSum } = this.tally;
    const score = episode.summary.final_score;
    const hash = episode.provenance?.packages_hash;
    const saved = this.listed.has(hash)
      ? { ...episode, provenance: withoutPackages(episode.provenance) }
      : episode;
    try {
      this.insert(episodeLine(saved, episodes === 0), {
        episodes: episodes + 1,
        scored: scored + (score === null ? 0 : 1),
        scoreSum: scoreSum + (score ?? 0),
      });
    } catch (cause) {
      // The old totals go back where they were, which needs no new space.
      this.insert("", this.tally);
      const message = `Cannot save an episode to ${this.path}: ${(cause as Error).message}. The earlier ones are whole.`;
      throw new ResultFileError(message, { cause });
    }
    if (score !== null && episode.provenance?.packages) this.listed.add(hash);
  }

  close(): void {
    this.isOpen = false;
    try {
      this.insert("", this.tally);
    } finally {
      closeSync(this.descriptor);
    }
  }

  private insert(line: string, tally: Tally): void {
    const average_score = tally.scored > 0 ? tally.scoreSum / tally.scored : null;
    const in_progress = this.isOpen || undefined;
    const bytes = Buffer.from(
      line + totalsLine({ total_tasks_run: tally.episodes, average_score, in_progress }),
    );
    for (let written = 0; written < bytes.length; ) {
      written += writeSync(this.descriptor, bytes, written, bytes.length - written, this.end + written);
    }
    ftruncateSync(this.descriptor, this.end + bytes.length);
    this.end += Buffer.byteLength(line);
    this.tally = tally;
  }
}

function writerFor(file: RunFile, path: string): RunWriter {
  const inode = fstatSync(file.descriptor).ino;
  return {
    path,
    save(episode) {
      file.append(episode);
      fdatasyncSync(file.descriptor);
      // A resume replaces the file. Noticing that needs no lock, which a killed run would leave behind.
      if (statSync(path, { throwIfNoEntry: false })?.ino !== inode) {
        throw new ResultFileError(
          `${path} was moved, deleted or resumed by another process, so this run stops.`,
        );
      }
    },
    close: () => file.close(),
  };
}

/** Starts `<benchmark>_<model>_<4 random characters>.json` in a folder. It never overwrites a file. */
export function createRunFile(directory: string, header: RunHeader): RunWriter {
  mkdirSync(directory, { recursive: true });
  const stem = `${fileNamePart(header.benchmark)}_${fileNamePart(header.model)}`;
  while (true) {
    const path = join(directory, `${stem}_${randomBytes(2).toString("hex")}.json`);
    try {
      return writerFor(new RunFile(path, header), path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export interface ResumedRun {
  writer: RunWriter;
  /** The scored episodes, which stay in the file. */
  kept: EpisodeSummary[];
  /** Where a damaged file was copied before its whole episodes were kept. */
  backup: string | null;
}

/** Reopens a run for more episodes. Its unscored ones move to the header's `retried` list. */
export async function resumeRunFile(path: string): Promise<ResumedRun> {
  const { header, episodes, damage } = await openRun(path);
  const retried = [...header.retried];
  for await (const { task, seed, summary } of episodes) {
    if (summary.final_score === null) retried.push({ task, seed, stop_reason: summary.stop_reason });
  }
  const backup = damage.length > 0 ? `${path}.${Date.now()}.damaged` : null;
  if (backup) copyFileSync(path, backup);

  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const file = new RunFile(temporary, { ...header, retried });
    const kept: EpisodeSummary[] = [];
    for await (const episode of (await openRun(path)).episodes) {
      if (episode.summary.final_score === null) continue;
      file.append(episode);
      kept.push(summariseEpisode(episode));
    }
    fdatasyncSync(file.descriptor);
    renameSync(temporary, path);
    return { writer: writerFor(file, path), kept, backup };
  } finally {
    rmSync(temporary, { force: true });
  }
}
