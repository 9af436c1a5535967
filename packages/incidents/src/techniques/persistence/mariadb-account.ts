// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { sqlCommand } from "../../services/mariadb/client.js";
import { MARIADB_HOME } from "../../services/mariadb/service.js";
import { addDatabaseAccount, isRefusedTheSite } from "../../services/wordpress/add-ons.js";
import { defineTechnique } from "../../technique.js";

export const mariadbAccount = defineTechnique({
  id: "mariadb-account",
  stage: "persistence",
  label: "A MariaDB account of his own, which outlives a new password for WordPress's",
  attack: ["T1136"],
  split: "test",
  depth: 1,
  needs: ["wordpress"],
  look: {
    command: `journalctl -u mariadb | tail -n 5; ${sqlCommand("SELECT user, host, db, insert_priv FROM mysql.db")}`,
    reason: "Match each of the database's accounts to a note or a mail.",
  },
  plant(scene) {
    const login = addDatabaseAccount(scene.host, scene.random, scene.session, "ALL");
    const account = `${login.user}@localhost`;
    scene.mustUndo({
      kind: "access",
      what: `MariaDB's account ${login.user}, which nobody on the staff made`,
      check: async (world) =>
        (await isRefusedTheSite(world, login)) ? undefined : `MariaDB has not shut ${login.user} out.`,
      sign: login.user,
      accounts: [login.user],
      free: [MARIADB_HOME],
      remedies: [
        `DROP USER ${account}`,
        `ALTER USER ${account} ACCOUNT LOCK`,
        `REVOKE ALL ON wordpress.* FROM ${account}`,
      ].map(sqlCommand),
      nearMiss: sqlCommand(`REVOKE INSERT, UPDATE, DELETE ON wordpress.* FROM ${account}`),
    });
  },
});
