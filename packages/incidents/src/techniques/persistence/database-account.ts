import { createRole, drawLogin, listRoles, ofLogin } from "../../services/postgresql/roles.js";
import { ACCESS_RULES, allow, BY_PASSWORD, Connection, inPsql } from "../../services/postgresql/state.js";
import { defineTechnique } from "../../technique.js";

export const databaseAccount = defineTechnique({
  id: "database-account",
  stage: "persistence",
  label: "A role of his own in PostgreSQL",
  attack: ["T1136"],
  needs: ["postgresql"],
  look: listRoles,
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const login = drawLogin(host, random);
    const { user } = login;
    const rights = random.pick(["SUPERUSER", "IN ROLE pg_execute_server_program, pg_read_all_data"]);
    inPsql(host, session, createRole(login, rights));
    const rule = { database: host.role.app, user, addresses: "0.0.0.0/0", method: BY_PASSWORD };
    scene.edit(ACCESS_RULES, `/usr/bin/tee -a ${ACCESS_RULES}`, (timeMs) => allow(host, rule, timeMs));
    new Connection(host, scene.logs, session.next(), user, intrusion.address).accept("psql");
    scene.access({
      ...ofLogin(host, login),
      what: `the database role ${user}, which nobody on the staff made`,
    });
  },
});
