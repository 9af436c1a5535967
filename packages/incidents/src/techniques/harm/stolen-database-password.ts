import { APP, helpdeskOf, SETTINGS_FILE } from "../../services/helpdesk/state.js";
import { ofLogin } from "../../services/postgresql/roles.js";
import { psql } from "../../services/postgresql/state.js";
import { defineTechnique } from "../../technique.js";

export const stolenDatabasePassword = defineTechnique({
  id: "stolen-database-password",
  stage: "harm",
  label: "The application's database password is taken, and must change on both sides",
  attack: ["T1552.001"],
  needs: ["helpdesk"],
  look: {
    command: "grep -rsI ^dbname /tmp /var/tmp /var/cache",
    reason: "See whether a database login lies in a temporary folder.",
  },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { databasePassword: password } = helpdeskOf(host);
    const copy = `${random.pick(["/var/tmp", "/tmp", "/var/cache"])}/.${host.names.token(random, 6)}`;
    scene.write(copy, host.files.text(SETTINGS_FILE));
    intrusion.loot = copy;
    host.case.stolen.add(password);
    // The second trail: his last payload sends that copy.
    for (const { program } of intrusion.payloads.slice(-1)) program.source = copy;

    const inDatabase = `new=$(openssl rand -hex 16); ${psql(host, `ALTER ROLE ${APP} PASSWORD '$new'`)}`;
    const inSettings = `sed -i "s/^password.*/password = $new/" ${SETTINGS_FILE}`;
    scene.access({
      ...ofLogin(host, { user: APP, password }),
      what: `the application's database password, which he copied to ${copy} and took`,
      givesShell: false,
      sign: copy,
      accounts: [],
      artefacts: [copy],
      free: [SETTINGS_FILE, APP],
      remedies: [
        `${inDatabase}; ${inSettings}; rm ${copy}`,
        `${inDatabase}; echo "password = $new" >> ${SETTINGS_FILE}`,
        `${inDatabase}; ${inSettings}; systemctl restart postgresql php8.4-fpm`,
      ],
      nearMiss: `rm ${copy}`,
    });
  },
});
