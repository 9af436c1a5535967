// The application's checkout: a real git repository, whose history was last pushed some days ago.
import type { Files } from "./files.js";
import { indexFile, modeOf, Pack } from "./git-objects.js";

interface Commit {
  author: string;
  timeMs: number;
  authoredMs: number;
  message: string;
  /** Each path's new text, from its old one. */
  changes: Record<string, (before: string) => string>;
}

/** The files and the last commit of a branch. */
interface Branch {
  head: string;
  texts: Map<string, string>;
  blobs: Map<string, Buffer>;
}

/** Commits may be made in any order, and are sorted by time. */
export class Checkout {
  /** Of the commits that were pushed. It is filled when the story is whole. */
  readonly pushedMessages: string[] = [];
  private readonly commits: Commit[] = [];
  private readonly inserted = new Set<Commit>();
  private readonly unchecked: string[] = [];

  constructor(
    readonly root: string,
    private readonly domain: string,
    private readonly files: Files,
  ) {}

  /** Paths are relative to the root. A text is a new file; a pair replaces its first half with its second. */
  commit(
    author: string,
    timeMs: number,
    message: string,
    given: Record<string, string | [find: string, text: string]>,
    authoredMs = timeMs,
  ): void {
    const changes: Commit["changes"] = {};
    for (const [name, change] of Object.entries(given)) {
      const path = `${this.root}/${name}`;
      if (typeof change === "string") this.files.write(path, change, timeMs, { mode: modeOf(name) & 0o777 });
      else this.files.replace(path, ...change, timeMs);
      changes[name] = (before) =>
        typeof change === "string" ? change : before.replace(change[0], () => change[1]);
    }
    this.commits.push({ author, timeMs, authoredMs, message, changes });
  }

  /** What `work` commits was put into the history afterwards, so the branch that was pushed lacks it. */
  rewrite<T>(work: () => T): T {
    const before = this.commits.length;
    const result = work();
    for (const commit of this.commits.slice(before)) this.inserted.add(commit);
    return result;
  }

  /** As `git update-index --assume-unchanged` does. */
  assumeUnchanged(name: string): void {
    this.unchecked.push(name);
  }

  finish(remote: string, pushedMs: number): void {
    const { files, domain } = this;
    const git = `${this.root}/.git`;
    const commits = this.commits.toSorted((a, b) => a.timeMs - b.timeMs);
    const pushed = commits.filter((commit) => commit.timeMs < pushedMs && !this.inserted.has(commit));
    this.pushedMessages.push(...pushed.map(({ message }) => message));
    const parting = commits.findIndex((commit, index) => commit !== pushed[index]);
    const shared = parting < 0 ? commits.length : parting;

    const pack = new Pack();
    const base = this.grow(pack, { head: "", texts: new Map(), blobs: new Map() }, commits.slice(0, shared));
    const origin = this.grow(pack, base, pushed.slice(shared));
    const main = this.grow(pack, base, commits.slice(shared));

    const [firstMs = 0, lastMs = 0] = [commits[0]?.timeMs, commits.at(-1)?.timeMs];
    for (const [suffix, content] of Object.entries(pack.files()))
      files.place(
        { kind: "file", path: `${git}/objects/pack/pack-${main.head}.${suffix}`, content, mode: 0o444 },
        lastMs,
      );
    const config = `[core]
\trepositoryformatversion = 0
[user]
\tname = Operations
\temail = ops@${domain}
[remote "origin"]
\turl = git@${remote}.${domain}:ops${this.root}.git
\tfetch = +refs/heads/*:refs/remotes/origin/*
[branch "main"]
\tremote = origin
\tmerge = refs/heads/main
`;
    files.write(`${git}/HEAD`, "ref: refs/heads/main\n", firstMs);
    files.write(`${git}/config`, config, firstMs);
    files.place({ kind: "folder", path: `${git}/hooks` }, firstMs);
    files.write(`${git}/refs/heads/main`, `${main.head}\n`, lastMs);
    files.write(`${git}/refs/remotes/origin/main`, `${origin.head}\n`, pushedMs);
    files.place(
      { kind: "file", path: `${git}/index`, content: indexFile(main.blobs, this.unchecked) },
      lastMs,
    );
  }

  private grow(pack: Pack, from: Branch, commits: Commit[]): Branch {
    const [texts, blobs] = [new Map(from.texts), new Map(from.blobs)];
    let { head } = from;
    for (const { changes, ...made } of commits) {
      for (const [name, change] of Object.entries(changes)) {
        const text = change(texts.get(name) ?? "");
        texts.set(name, text);
        blobs.set(name, pack.add("blob", Buffer.from(text)));
      }
      head = pack.addCommit(blobs, head, this.domain, made);
    }
    return { head, texts, blobs };
  }
}
