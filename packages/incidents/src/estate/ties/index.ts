import type { Estate } from "../estate.js";
import { joinBySsh } from "./calls.js";
import { addDeploys, deploysOf } from "./deploys.js";
import { addPersonalKeys, addSharedPassword, personalKeysOf } from "./habits.js";
import type { KeyLogin } from "./key-login.js";
import { addForwarding } from "./logs.js";
import { addPulls } from "./pulls.js";
import { addQueries } from "./queries.js";

/** The keys of which a backup server has a copy. */
export const backedUpKeys = (estate: Estate): KeyLogin[] =>
  [deploysOf(estate) ?? [], personalKeysOf(estate)].flat();

/** Call it once every machine's services are installed. Clean estates have the same ties as any. */
export function addTies(estate: Estate): void {
  joinBySsh(estate);
  addForwarding(estate);
  addDeploys(estate);
  addQueries(estate);
  addPersonalKeys(estate);
  addSharedPassword(estate);
  addPulls(estate, backedUpKeys(estate));
}
