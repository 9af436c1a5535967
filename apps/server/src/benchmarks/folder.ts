import { stat } from "node:fs/promises";
import type { Audience } from "../sessions/audience.js";
import { mayOpenRun } from "./access.js";
import { runFilesIn } from "./files.js";
import { RunLibrary } from "./library.js";
import { type SavedFile, summariseFile } from "./saved-file.js";

/** A folder of saved runs. Only summaries stay in memory, and a file is read again when it changes. */
export class RunFolder {
  private readonly cache = new Map<string, { version: string; loaded: Promise<SavedFile> }>();

  constructor(
    private readonly dir: string,
    /** Shown in its place while it holds no file. */
    private readonly publishedDir: string,
  ) {}

  /** What the folder now holds for this audience. */
  async read(audience: Audience): Promise<RunLibrary> {
    const own = await runFilesIn(this.dir);
    const paths = new Set(own.length > 0 ? own : await runFilesIn(this.publishedDir));
    for (const path of this.cache.keys()) {
      if (!paths.has(path)) this.cache.delete(path);
    }
    const files: SavedFile[] = [];
    for (const path of paths) files.push(await this.loadFile(path));
    const open = files.filter(({ run }) => mayOpenRun(run?.header, audience));
    return new RunLibrary(open, files.length - open.length, paths.size > own.length);
  }

  private async loadFile(path: string): Promise<SavedFile> {
    const stats = await stat(path).catch(() => undefined);
    const version = `${stats?.ctimeMs} ${stats?.size}`;
    let entry = this.cache.get(path);
    if (entry?.version !== version) {
      entry = { version, loaded: summariseFile(path) };
      this.cache.set(path, entry);
    }
    return entry.loaded;
  }
}
