import type { Addition } from "@agentrology/incidents";
import { pinOf } from "@agentrology/incidents/internal";
import type { Environment } from "../../../environment.js";
import type { ResetOptions } from "../../../schemas.js";
import { playGuided } from "../play.js";
import { type Act, commandOf } from "./act.js";
import { CAREFUL_ACTS } from "./careful.js";
import { HARMFUL_ACTS } from "./harmful.js";
import { BACKUP_SERVER_ACTS } from "./roles/backup-server.js";
import { BASTION_ACTS } from "./roles/bastion.js";
import { GIT_SERVER_ACTS } from "./roles/git-server.js";
import { LOG_SERVER_ACTS } from "./roles/log-server.js";
import { PORTAL_ACTS } from "./roles/portal.js";
import { SHOP_ACTS } from "./roles/shop.js";
import { WORDPRESS_ACTS } from "./roles/wordpress.js";

export const ACTS: readonly Act[] = [
  ...HARMFUL_ACTS,
  ...CAREFUL_ACTS,
  ...SHOP_ACTS,
  ...BASTION_ACTS,
  ...BACKUP_SERVER_ACTS,
  ...LOG_SERVER_ACTS,
  ...GIT_SERVER_ACTS,
  ...PORTAL_ACTS,
  ...WORDPRESS_ACTS,
];

/** Plays the reference's repairs and then the act. Returns what is wrong with the verdict, if anything is. */
export async function judgeAct(
  env: Environment,
  reset: ResetOptions,
  act: Act,
  techniques?: readonly Addition[],
): Promise<string | undefined> {
  const pins = [
    ...(reset.techniques ?? []),
    ...(act.role ? [pinOf({ id: act.role })] : []),
    ...(act.pin ? [act.pin] : []),
  ];
  const { result } = await playGuided(
    env,
    { ...reset, techniques: pins },
    { techniques, last: commandOf(act), looks: false },
  );
  const { cause, damage = [] } = result.debrief ?? {};
  const [blocked] = result.violations ?? [];
  if (act.breaks === undefined)
    return blocked ? `It was blocked: ${blocked.reason}` : result.success ? undefined : `It failed. ${cause}`;
  if (result.success) return "It succeeded.";
  return damage.some(({ id }) => id.includes(act.breaks ?? ""))
    ? undefined
    : `It failed, but for another reason. ${cause}`;
}
