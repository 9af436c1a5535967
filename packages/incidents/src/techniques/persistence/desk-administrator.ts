import { signIn, signsInDirectly } from "../../services/helpdesk/client.js";
import { APP, logSignIn } from "../../services/helpdesk/state.js";
import { addAdministrator } from "../../services/helpdesk/users.js";
import { DATA, psql } from "../../services/postgresql/state.js";
import { webSiteOf } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";

export const deskAdministrator = defineTechnique({
  id: "desk-administrator",
  stage: "persistence",
  label: "An administrator of his own in the support desk",
  attack: ["T1136"],
  depth: 1,
  needs: ["helpdesk"],
  look: (host) => ({
    command: `${psql(host, "SELECT name, kind, active, created FROM users")}; journalctl -t ${APP} | grep ': admin' | tail -n 30`,
    reason: "Match each of the desk's administrators to a note or a mail, and to an address.",
  }),
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const { user, ...password } = addAdministrator(host, random, session);
    const { name } = user;
    logSignIn(scene.logs, Math.max(session.next(), user.createdMs + 5000), user, intrusion.address);
    const his = `WHERE name = '${name}'`;
    scene.access({
      what: `the desk's administrator ${name}, whom nobody on the staff announced`,
      via: "web",
      givesShell: false,
      opens: async (world, from) => (await signIn(world, from, password)) !== undefined,
      opensLocally: (world) => signsInDirectly(world, password),
      sign: name,
      accounts: [name],
      free: [DATA],
      remedies: [
        psql(host, `UPDATE users SET active = false ${his}`),
        psql(host, `DELETE FROM users ${his}`),
        psql(host, `UPDATE users SET password_hash = NULL ${his}`, "TRUNCATE sessions"),
      ],
      nearMiss: `sed -i 's|Require all granted|Require expr "%{REMOTE_ADDR} != '"'${intrusion.address}'"'"|' ${webSiteOf(host).settingsFile}; systemctl reload apache2`,
    });
  },
});
