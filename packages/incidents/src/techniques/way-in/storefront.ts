// What the ways in through the storefront share.
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import { APP, SETTINGS_FILE, type Storefront, storefrontOf } from "../../services/storefront/state.js";
import { type Arrival, comeInAsService } from "./service.js";

export function changeSetting(
  host: Machine,
  name: keyof Storefront["settings"],
  value: string,
  timeMs: number,
): void {
  storefrontOf(host).settings[name] = value;
  host.files.touch(SETTINGS_FILE, timeMs);
}

/** Returns the paths that the findings may name or leave out. */
export const comeInAsApplication = (scene: Scene, story: string, arrive: Arrival): string[] => [
  comeInAsService(scene, { name: APP, uid: 900, home: scene.host.checkout.root }, story, arrive),
  SETTINGS_FILE,
];

export const ODD_REQUESTS: Step = {
  command: `journalctl -t ${APP} -t ${APP}-worker -t sudo | grep -v -e 'POST /orders' -e TTY= -e pam_unix | tail -n 60`,
  reason: "Look for requests that no user would make, and for what the application's own account has run.",
};

export const READ_SETTINGS: Step = {
  command: `cat ${SETTINGS_FILE}`,
  reason: "See what the application's settings allow.",
};
