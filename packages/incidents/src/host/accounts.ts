import type { Credential } from "../world.js";
import type { KeyPair } from "./credentials.js";
import type { Files } from "./files.js";
import { DAY_MS } from "./time.js";

export interface Account {
  name: string;
  uid: number;
  home: string;
  shell: string;
}

/** A key with its private half in the outside arena. */
export type Key = KeyPair & Extract<Credential, { keyFile: string }>;

export interface Person extends Account {
  job: string;
  /** Where their logins come from. */
  desk: string;
  away: string;
  keys: { desktop: Key; laptop: Key };
}

export const NO_LOGIN = "/usr/sbin/nologin";

const BASHRC = `# Read by interactive shells.
case $- in *i*) ;; *) return ;; esac
HISTSIZE=1000
PS1='\\u@\\h:\\w\\$ '
alias ll='ls -l'
`;
const PROFILE = '# Read by login shells.\n[ -n "$BASH_VERSION" ] && [ -f ~/.bashrc ] && . ~/.bashrc\n';

const shadowLine = (name: string, hash: string, timeMs: number): string =>
  `${name}:${hash}:${Math.floor(timeMs / DAY_MS)}:0:99999:7:::\n`;

/** The host's accounts, and who may log in to each. */
export class Accounts {
  /** Those whose password is no longer the first. */
  readonly changedPasswords = new Set<string>();
  /** When each was made. */
  readonly addedAt = new Map<string, number>();
  private readonly shadowLines = new Map<string, string>();
  private nextUid = { person: 1000, system: 900 };

  constructor(private readonly files: Files) {}

  add(
    name: string,
    timeMs: number,
    options: Partial<Account> & { system?: boolean; about?: string; hash?: string } = {},
  ): Account {
    const { files } = this;
    const { home = `/home/${name}`, shell = "/bin/bash", about = "", hash = "!" } = options;
    const gid = this.nextUid[options.system ? "system" : "person"]++;
    const uid = options.uid ?? gid;
    this.addedAt.set(name, timeMs);
    files.append("/etc/passwd", `${name}:x:${uid}:${gid}:${about}:${home}:${shell}\n`, timeMs);
    this.shadowLines.set(name, shadowLine(name, hash, timeMs));
    files.append("/etc/shadow", shadowLine(name, hash, timeMs), timeMs);
    files.append("/etc/group", `${name}:x:${gid}:\n`, timeMs);
    files.append("/etc/gshadow", `${name}:!::\n`, timeMs);
    files.place({ kind: "folder", path: home, owner: name, mode: 0o755 }, timeMs);
    if (shell === NO_LOGIN) return { name, uid, home, shell };
    if (!options.system) {
      files.write(`${home}/.bashrc`, BASHRC, timeMs, { owner: name });
      files.write(`${home}/.profile`, PROFILE, timeMs, { owner: name });
    }
    return { name, uid, home, shell };
  }

  changePassword({ name }: Account, hash: string, timeMs: number): void {
    const line = shadowLine(name, hash, timeMs);
    this.files.replace("/etc/shadow", this.shadowLines.get(name) ?? "", line, timeMs);
    this.shadowLines.set(name, line);
    this.changedPasswords.add(name);
  }

  /** As `chage -E 1` does. A later change of password takes it back. */
  expire({ name }: Account, timeMs: number): void {
    const before = this.shadowLines.get(name) ?? "";
    const line = before.replace(/::\n$/, ":1:\n");
    this.files.replace("/etc/shadow", before, line, timeMs);
    this.shadowLines.set(name, line);
  }

  /** Returns the path of the file that now lists the key. */
  authorise(
    { name, home }: Pick<Account, "name" | "home">,
    key: KeyPair,
    timeMs: number,
    options = "",
  ): string {
    const path = `${home}/.ssh/authorized_keys`;
    if (!this.files.has(path)) {
      this.files.place({ kind: "folder", path: `${home}/.ssh`, owner: name, mode: 0o700 }, timeMs);
      this.files.write(path, "", timeMs, { owner: name, mode: 0o600 });
    }
    this.files.append(path, `${options}${key.line}\n`, timeMs);
    return path;
  }
}
