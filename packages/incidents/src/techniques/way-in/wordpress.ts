// What the ways in through WordPress share.
import type { Session } from "../../host/session.js";
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import { WEB_ACCOUNT } from "../../services/wordpress/state.js";
import { logLogin, SITE_LOG } from "../../services/wordpress/users.js";
import { BROWSER } from "../../world.js";
import { type Arrival, comeInAsService } from "./service.js";

/** An administrator can install a plugin, and so run what he likes. He removes it again. */
function runPlugin({ intrusion: { address: from } }: Scene, session: Session, login: string): void {
  const { logs } = session;
  logLogin(logs, session.next(), login, from);
  const post = (path: string): number => {
    const timeMs = session.next();
    logs.web(timeMs, { from, agent: BROWSER, method: "POST", path, size: 31_408 });
    return timeMs;
  };
  post("/wp-admin/update.php?action=upload-plugin");
  for (const done of ["activated", "deleted"])
    logs.syslog(
      "auth",
      post("/wp-admin/plugins.php"),
      SITE_LOG,
      `Plugin tools/tools.php ${done} from ${from}`,
    );
}

/** He comes as this administrator, after `prepare`. Returns the sudo rule's path. */
export const comeInAsAdministrator = (
  scene: Scene,
  login: string,
  story: string,
  prepare?: Arrival,
): string =>
  comeInAsService(
    scene,
    WEB_ACCOUNT,
    `${story} A plugin that he uploaded, and then removed, gave him a shell.`,
    (session, request) => {
      prepare?.(session, request);
      runPlugin(scene, session, login);
    },
  );

export const SUDO_TRAIL: Step = {
  command: `journalctl -t sudo | grep '${WEB_ACCOUNT.name} :' | tail`,
  reason: "See whether the web server's own account has become root, and when.",
};
