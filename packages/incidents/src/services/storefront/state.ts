// What the storefront's parts, and the techniques that need it, share.
import type { Period } from "../../host/time.js";
import { once } from "../../model/once.js";
import type { Duty } from "../../plan.js";

/** Its account and its unit have this name too. */
export const APP = "storefront";
export const SETTINGS_FILE = `/etc/${APP}/settings.conf`;
export const RESTART_APPLICATION = `systemctl restart ${APP}`;
export const PRICES = {
  kettle: "34.00",
  teapot: "21.50",
  "mug-set": "18.00",
  grinder: "59.90",
  scales: "24.00",
};
export const ORDER_DETAILS = ["x1 standard post", "x2 standard post", "x1 express", "x3 gift wrap"];
export const UPLOAD_SUFFIX = ".jpg";

export interface Storefront {
  /** Written to its settings when the story is whole. */
  settings: { admin_token: string; debug: string; preview_handlers: string };
  /** The admin tokens that staff issued. */
  staffTokens: { holder: string; token: string }[];
  /** In the order of their numbers. */
  orders: string[];
  worker: Period;
  /** That queued tasks are run. Once he has used the queue, it is reasonable to stop that. */
  workerDuties: Duty[];
}

export const storefrontOf = once((host): Storefront => {
  const random = host.chance("storefront");
  return {
    settings: { admin_token: host.names.token(random, 24), debug: "false", preview_handlers: "" },
    staffTokens: [],
    orders: [],
    worker: { minutes: 60, offset: random.int(31, 59) },
    workerDuties: [],
  };
});
