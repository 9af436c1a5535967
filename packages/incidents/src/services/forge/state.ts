// What the git server's parts, and the techniques that need it, share.
import type { Account, Key } from "../../host/accounts.js";
import type { Logs } from "../../host/logs.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { GIT_HOME, Repository, type Revision } from "./repository.js";

/** The coordinator's account and unit have this name too. */
export const FORGE = "forge";
export const UNIT = `${FORGE}.service`;
export const SETTINGS_FILE = "/etc/forge/forge.conf";
export const RUNNER_SETTINGS = "/etc/forge/runner.conf";
export const RUNNERS = "/etc/forge/runners";
export const SPOOL = "/var/spool/forge";
export const RELEASES = "/var/lib/forge/releases";
export const BUILD_LOGS = "/var/lib/forge/builds";
export const PUSH_KEYS = `${GIT_HOME}/.ssh/authorized_keys`;
export const KEY_OPTIONS = "restrict ";
export const RUNNER_PERIOD = { minutes: 10, offset: 0 };

/** Someone, or a machine, whose key opens the account `git`. */
export interface GitUser {
  name: string;
  from: string;
  key: Key;
  comment: string;
}

const DEVELOPERS = 3;

export const gitOf = once((host) => {
  const { names, organisation, accounts, past } = host;
  const random = host.chance("git");
  const user = (name: string, from: string, device: string): GitUser => {
    const comment = `${name}@${device}`;
    return { name, from, comment, key: organisation.makeKey(random, comment) };
  };
  const machine = organisation.neighbour("deploy");
  const shell = "/usr/bin/git-shell";
  return {
    account: accounts.add("git", past.builtMs, { system: true, home: GIT_HOME, shell }),
    /** They have no account of their own here. The last works from home. */
    developers: Array.from({ length: DEVELOPERS }, (_, index) =>
      user(names.person(random), names.address(random, index < DEVELOPERS - 1 ? "office" : "public"), "dev"),
    ),
    deployer: user("deploy-key", machine.address, machine.name),
    product: new Repository(names.oneOf(random, ["webapp", "dashboard", "widgets", "planner"])),
    /** Every build of the product runs its `bundle.sh`. */
    library: new Repository(names.oneOf(random, ["buildkit", "toolbelt", "packer-lib"])),
    /** Both are filled when the story is whole. */
    history: { product: [] as Revision[], library: [] as Revision[] },
  };
});

export const repositoriesOf = (host: Machine): Repository[] => [gitOf(host).product, gitOf(host).library];

export const runnerOf = once((host) => {
  const { names, accounts, past } = host;
  const random = host.chance("runner");
  const add = (name: string, home: string): Account =>
    accounts.add(name, past.builtMs, { system: true, home, shell: "/usr/sbin/nologin" });
  add(FORGE, SPOOL);
  return {
    account: add("runner", "/var/cache/runner"),
    tokens: { registration_token: names.token(random, 24), release_token: names.token(random, 24) },
    /** The jobs that went to another runner than the host's own. */
    foreignJobs: [] as { timeMs: number; logs: Logs; runner: string; from: string }[],
  };
});
