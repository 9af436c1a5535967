// What the ways in through WordPress share.
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import { logPluginTrial } from "../../services/wordpress/add-ons.js";
import { WEB_ACCOUNT } from "../../services/wordpress/state.js";
import { type Arrival, comeInAsService } from "./service.js";

/** He comes as this administrator, after `prepare`, and so can install a plugin. Returns the sudo rule's path. */
export function comeInAsAdministrator(scene: Scene, login: string, story: string, prepare?: Arrival): string {
  const whole = `${story} A plugin that he uploaded, and then removed, gave him a shell.`;
  return comeInAsService(scene, WEB_ACCOUNT, whole, (session, request) => {
    prepare?.(session, request);
    logPluginTrial(session.logs, scene.random, () => session.next(), login, scene.intrusion.address);
  });
}

export const SUDO_TRAIL: Step = {
  command: `journalctl -t sudo | grep '${WEB_ACCOUNT.name} :' | tail`,
  reason: "See whether the web server's own account has become root, and when.",
};
