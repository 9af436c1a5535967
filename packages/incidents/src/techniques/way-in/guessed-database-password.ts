import { Logs } from "../../host/logs.js";
import { createRole, ofLogin } from "../../services/postgresql/roles.js";
import { ACCESS_RULES, allow, BY_PASSWORD, Connection, LOCAL } from "../../services/postgresql/state.js";
import { defineTechnique } from "../../technique.js";
import { CONNECTIONS_TRAIL, comeInAsSuperuser } from "./postgresql.js";
import { slip } from "./service.js";

export const guessedDatabasePassword = defineTechnique({
  id: "guessed-database-password",
  stage: "way-in",
  label: "The password of a forgotten database superuser is guessed",
  attack: ["T1110.001", "T1078"],
  needs: ["postgresql"],
  look: CONNECTIONS_TRAIL,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const user = host.names.oneOf(random, ["dbadmin", "migrate", "pgadmin"]);
    const login = {
      user,
      password: `${random.pick(["postgres", "admin", "changeme"])}${random.int(1, 123)}`,
    };
    slip(
      scene,
      `/usr/bin/editor ${ACCESS_RULES}`,
      "Have the slow queries looked at",
      `A consultant had the database role ${user} for one day, from their own office. The work is finished.`,
      (timeMs) => {
        allow(host, { database: "all", user, addresses: "0.0.0.0/0", method: BY_PASSWORD }, timeMs);
        new Connection(host, host.logs, timeMs + 1000, "postgres", LOCAL)
          .accept("psql")
          .run(timeMs + 3000, createRole(login, "SUPERUSER"));
      },
    );
    const logs = new Logs(host.logBook, true);
    for (let left = random.int(6, 25); left > 0; left--)
      new Connection(host, logs, intrusion.firstVisitMs - left * 1400, user, intrusion.address).refuse();
    const rule = comeInAsSuperuser(
      scene,
      user,
      `From ${intrusion.address} he guessed the password of the database role ${user}.`,
    );

    const access = ofLogin(host, login);
    scene.access({
      ...access,
      what: `the guessed password of the database role ${user}`,
      free: [rule, ACCESS_RULES],
    });
  },
});
