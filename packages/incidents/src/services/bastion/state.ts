// What the bastion's parts, and the techniques that need it, share.
import type { Account, Key } from "../../host/accounts.js";
import type { Period } from "../../host/time.js";
import { once } from "../../model/once.js";
import type { Neighbour } from "../../model/organisation.js";
import type { Credential } from "../../world.js";

export const JUMP_SETTINGS = "/etc/ssh/sshd_config.d/jumps.conf";
export const CONTRACTORS = "contractors";
export const SYNC_JOB = "jobs/sync-keys.sh";

export interface Contractor extends Account {
  firm: string;
  from: string;
  /** With none, they log in by password. */
  key: Key | undefined;
  credential: Credential;
}

export interface Bastion {
  /** The inner machines. Staff may jump to all of them. */
  inner: Neighbour[];
  /** Those of them that contractors may jump to. */
  shared: Neighbour[];
  /** Those whose jumps must go on working. The first has a key, and no technique takes it. */
  current: Contractor[];
  /** All who are in the group, leavers included. */
  members: string[];
  sync: Period;
  /** Whose logins the intruder has left out of the register. */
  unregistered?: { name: string; sinceMs: number };
}

export const bastionOf = once(
  (host): Bastion => ({
    inner: [],
    shared: [],
    current: [],
    members: [],
    sync: { minutes: 60, offset: host.chance("bastion").int(20, 55) },
  }),
);

/** Staff put it in the first contractor's list after the responder has left. */
export const nextKeyOf = once((host) =>
  host.organisation.makeKey(host.chance("next key"), `${bastionOf(host).current[0]?.name}@new-laptop`),
);

export const permitOpen = (machines: Neighbour[]): string =>
  `PermitOpen ${machines.map(({ name }) => `${name}:22`).join(" ")}`;
