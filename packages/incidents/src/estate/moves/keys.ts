import { deploysOf } from "../ties/deploys.js";
import { personalKeysOf } from "../ties/habits.js";
import { pullsOf } from "../ties/pulls.js";
import { byKey } from "./by-ssh.js";
import type { Move } from "./move.js";

const ATTACK = ["T1552.004", "T1021.004"];

export const deployKey: Move = {
  id: "deploy-key",
  label: "The git server's deploy key opens a site",
  attack: ATTACK,
  routes: (estate) => [deploysOf(estate) ?? []].flat().flatMap((job) => byKey(job)),
};

export const backupKey: Move = {
  id: "backup-key",
  label: "Every machine trusts the backup server's key",
  attack: ATTACK,
  routes: (estate) => [pullsOf(estate) ?? []].flat().flatMap((job) => byKey(job)),
};

export const personalKey: Move = {
  id: "personal-key",
  label: "A member of staff keeps a key to the other machines on one",
  attack: ATTACK,
  routes: (estate) => personalKeysOf(estate).flatMap((login) => byKey(login)),
};
