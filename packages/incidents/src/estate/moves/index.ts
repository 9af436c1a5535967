import type { Technique } from "../../technique.js";
import { databaseSettings } from "./database-settings.js";
import { forwardedAgent } from "./forwarded-agent.js";
import { keyInBackup } from "./key-in-backup.js";
import { backupKey, deployKey, personalKey } from "./keys.js";
import { loggedPassword } from "./logged-password.js";
import type { Move } from "./move.js";
import { poisonedRelease } from "./poisoned-release.js";
import { sharedPassword } from "./shared-password.js";

export const MOVES: readonly Move[] = [
  deployKey,
  backupKey,
  personalKey,
  sharedPassword,
  databaseSettings,
  poisonedRelease,
  keyInBackup,
  forwardedAgent,
  loggedPassword,
];

/** All that a plan can say the intruder used. */
export const withMoves = (techniques: readonly Technique[]): (Technique | Move)[] => [
  ...techniques,
  ...MOVES,
];
