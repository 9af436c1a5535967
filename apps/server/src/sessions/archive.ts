import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { EnvError } from "@agentrology/env/contract";
import { type Episode, FORMAT_VERSION } from "@agentrology/results";
import { createRunFile, type RunWriter } from "@agentrology/results/node";
import type { Logger } from "pino";
import manifest from "../../package.json" with { type: "json" };
import { LIMITS } from "../limits.js";

const RETRY_MS = 1000;

/** Saves finished episodes, in one result file for each label. Those that it cannot write, it holds and retries. */
export class Archive {
  /** The least recently used comes first. */
  private readonly writers = new Map<string, RunWriter>();
  private readonly held: Episode[] = [];
  private fault: Error | undefined;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly directory: string,
    private readonly log: Logger,
  ) {
    try {
      mkdirSync(directory, { recursive: true });
      accessSync(directory, constants.W_OK);
    } catch (cause) {
      const message = `Cannot record to ${directory}: ${(cause as Error).message}`;
      throw new EnvError("INVALID_INPUT", message, { cause });
    }
  }

  /** Finished episodes that are not on disk. */
  get unsaved(): number {
    return this.held.length;
  }

  /** Never throws: a full disk must not cost a trainer the score of its rollout. */
  save(episode: Episode): void {
    this.held.push(episode);
    this.flush();
  }

  /** Tries once more to save what is held, and throws if any of it is lost. */
  close(): void {
    this.flush();
    clearTimeout(this.retry);
    for (const label of this.writers.keys()) this.closeFile(label);
    if (this.unsaved === 0) return;
    const lost = this.unsaved === 1 ? "1 finished episode was" : `${this.unsaved} finished episodes were`;
    throw new Error(`${lost} not recorded: ${this.fault?.message}`, { cause: this.fault });
  }

  private flush(): void {
    const wasFailing = this.fault !== undefined;
    const waiting = this.held.splice(0);
    // A label's episodes stay in order, and one file that cannot be written holds up no other.
    const failedLabels = new Set<string>();
    for (const episode of waiting) {
      if (!failedLabels.has(episode.model) && this.write(episode)) continue;
      failedLabels.add(episode.model);
      this.held.push(episode);
    }

    clearTimeout(this.retry);
    if (this.unsaved > 0) {
      if (!wasFailing)
        this.log.error({ err: this.fault }, "cannot record: holding episodes, refusing new ones");
      this.retry = setTimeout(() => this.flush(), RETRY_MS).unref();
    } else if (wasFailing) {
      this.fault = undefined;
      this.log.warn("recording again: every held episode is saved");
    }
  }

  private write(episode: Episode): boolean {
    try {
      this.writerFor(episode).save(episode);
      return true;
    } catch (error) {
      this.fault = error as Error;
      return false;
    }
  }

  private writerFor({ benchmark, model: label, summary }: Episode): RunWriter {
    let writer = this.writers.get(label);
    // Moving or deleting a file is how a long recording is rotated.
    if (!writer || !existsSync(writer.path)) {
      this.closeFile(label);
      writer = createRunFile(this.directory, {
        format_version: FORMAT_VERSION,
        benchmark,
        model: label,
        timestamp: summary.start_time,
        run_id: randomUUID(),
        product_version: manifest.version,
        agent: "recorded",
        settings: null,
        retried: [],
      });
      this.log.info({ label, path: writer.path }, "recording");
    }
    this.writers.delete(label);
    this.writers.set(label, writer);
    const [oldest = label] = this.writers.keys();
    if (this.writers.size > LIMITS.recordedLabels.value) this.closeFile(oldest);
    return writer;
  }

  private closeFile(label: string): void {
    const writer = this.writers.get(label);
    this.writers.delete(label);
    writer?.close();
  }
}
