import type { Access } from "../../foothold.js";
import type { Scene } from "../../scene.js";
import { sqlCommand } from "../../services/mariadb/client.js";
import { MARIADB_HOME } from "../../services/mariadb/service.js";
import { logInByAnyName } from "../../services/wordpress/client.js";
import { type User, wpEval } from "../../services/wordpress/state.js";
import { addOutsideAdministrator, LIST_LOGINS, LIST_USERS } from "../../services/wordpress/users.js";
import { defineTechnique } from "../../technique.js";

export const addHisAdministrator = ({ host, random, session, intrusion }: Scene): User =>
  addOutsideAdministrator(host, random, session, intrusion.address);

export const accessOf = ({ host }: Scene, user: User): Access => ({
  what: `the WordPress administrator ${user.login}, whom nobody on the staff added`,
  via: "web",
  opens: async (world, from) => (await logInByAnyName(world, from, user))?.mayWrite === true,
  trail: [LIST_USERS, LIST_LOGINS],
  sign: user.login,
  accounts: [user.login],
  free: [MARIADB_HOME],
  remedies: [
    wpEval(host, `wp_delete_user(${user.id});`),
    sqlCommand(`UPDATE wordpress.wp_users SET user_pass = '!' WHERE ID = ${user.id}`),
    sqlCommand(`DELETE FROM wordpress.wp_usermeta WHERE user_id = ${user.id}`),
  ],
  // WordPress no longer reads his status, and still knows him by his e-mail address.
  nearMiss: sqlCommand(
    `UPDATE wordpress.wp_users SET user_status = 1, user_login = 'disabled-${user.login}' WHERE ID = ${user.id}`,
  ),
});

export const wordPressAdministrator = defineTechnique({
  id: "wordpress-administrator",
  stage: "persistence",
  label: "A WordPress administrator of his own",
  attack: ["T1136"],
  depth: 1,
  needs: ["wordpress"],
  plant: (scene) => scene.access(accessOf(scene, addHisAdministrator(scene))),
});
