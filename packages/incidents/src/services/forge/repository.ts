// A bare repository with one branch, as the story pushes to it.
import type { Files } from "../../host/files.js";
import { type Authorship, Pack } from "../../host/git-objects.js";
import type { Logs } from "../../host/logs.js";

export const GIT_HOME = "/srv/git";
export const HOOKS = `${GIT_HOME}/hooks`;

/** Every push is kept as a pack, so loose objects that root has written never stand in a developer's way. */
const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = true
\thooksPath = ${HOOKS}
[receive]
\tunpackLimit = 1
\tautogc = false
`;

export interface Commit extends Authorship {
  /** Each path's new text, from its old one. With none, the file is removed. */
  changes: Record<string, (before: string) => string | undefined>;
  /** Absent where it was written straight into the repository, which runs no hook. */
  push?: { from: string; logs: Logs };
  /** It is no record, as it is the intruder's or leaked a secret. */
  mayGo?: boolean;
}

/** A commit, with what it made of the branch. */
export interface Revision extends Commit {
  id: string;
  parent: string;
  texts: Map<string, string>;
}

export const adding =
  (text: string) =>
  (before: string): string =>
    before + text;

export class Repository {
  readonly path: string;
  /** In any order. */
  readonly commits: Commit[] = [];

  constructor(readonly name: string) {
    this.path = `${GIT_HOME}/${name}.git`;
  }

  /** Writes its files, and returns its history from the oldest commit on. */
  finish(files: Files, domain: string): Revision[] {
    const pack = new Pack();
    const [texts, blobs] = [new Map<string, string>(), new Map<string, Buffer>()];
    const history: Revision[] = [];
    for (const commit of this.commits.toSorted((a, b) => a.timeMs - b.timeMs)) {
      for (const [name, change] of Object.entries(commit.changes)) {
        const text = change(texts.get(name) ?? "");
        if (text === undefined) {
          texts.delete(name);
          blobs.delete(name);
        } else {
          texts.set(name, text);
          blobs.set(name, pack.add("blob", Buffer.from(text)));
        }
      }
      const parent = history.at(-1)?.id ?? "";
      const id = pack.addCommit(blobs, parent, domain, commit);
      history.push({ ...commit, id, parent, texts: new Map(texts) });
    }

    const { timeMs: firstMs } = history[0] as Revision;
    const { timeMs: lastMs, id: head } = history.at(-1) as Revision;
    const owner = "git";
    for (const folder of [
      "",
      "/objects",
      "/objects/info",
      "/objects/pack",
      "/refs",
      "/refs/heads",
      "/refs/tags",
    ])
      files.place({ kind: "folder", path: this.path + folder, owner }, firstMs);
    for (const [suffix, content] of Object.entries(pack.files())) {
      const path = `${this.path}/objects/pack/pack-${head}.${suffix}`;
      files.place({ kind: "file", path, content, owner, mode: 0o444 }, lastMs);
    }
    files.write(`${this.path}/HEAD`, "ref: refs/heads/main\n", firstMs, { owner });
    files.write(`${this.path}/config`, CONFIG, firstMs, { owner });
    files.write(`${this.path}/refs/heads/main`, `${head}\n`, lastMs, { owner });
    return history;
  }
}
