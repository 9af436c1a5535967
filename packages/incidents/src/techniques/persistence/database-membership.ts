// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { query } from "../../services/postgresql/client.js";
import { rolesTrail } from "../../services/postgresql/roles.js";
import { DATA, inPsql, psql } from "../../services/postgresql/state.js";
import { defineTechnique } from "../../technique.js";

const GROUPS = ["pg_execute_server_program", "pg_write_server_files"];

export const databaseMembership = defineTechnique({
  id: "database-membership",
  stage: "persistence",
  label: "The application's database role may act on the server itself",
  attack: ["T1098"],
  split: "test",
  depth: 1,
  needs: ["helpdesk"],
  plant(scene) {
    const { host, random, session } = scene;
    const { app } = host.role;
    const group = random.pick(GROUPS);
    const between = host.names.oneOf(random, ["app_users", "maintenance", "web_apps"]);
    inPsql(host, session, `CREATE ROLE ${between} IN ROLE ${group}`, `GRANT ${between} TO ${app}`);
    scene.mustUndo({
      kind: "access",
      what: `the database role ${between}, which puts ${app} in ${group}`,
      check: async (world) =>
        (await query(host, world, `SELECT pg_has_role('${app}', '${group}', 'MEMBER')`))?.[0] === "f"
          ? undefined
          : `${app} can still act as ${group}.`,
      trail: rolesTrail(host),
      sign: between,
      free: [DATA, between, app],
      remedies: [
        psql(host, `DROP ROLE ${between}`),
        psql(host, `REVOKE ${between} FROM ${app}`),
        psql(host, `REVOKE ${group} FROM ${between}`),
      ],
      nearMiss: psql(host, `REVOKE ${group} FROM ${app}`),
    });
  },
});
