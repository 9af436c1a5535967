import { QUARANTINE_DIR } from "@agentrology/grader";
import { readLog } from "../../host/logs.js";
import { accountOpenedBy, logsInFrom, sqlCommand } from "../../services/mariadb/client.js";
import {
  grantSql,
  logAbortedConnection,
  MARIADB_HOME,
  MARIADB_SETTINGS,
  runSql,
} from "../../services/mariadb/service.js";
import { webSiteOf } from "../../services/web.js";
import { CONTENT_ROOT, SETTINGS_FILE, siteOf } from "../../services/wordpress/state.js";
import { LIST_LOGINS } from "../../services/wordpress/users.js";
import { signsOfFile } from "../../signs.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK } from "../../world.js";
import { slip } from "./service.js";
import { comeInAsAdministrator, SUDO_TRAIL } from "./wordpress.js";

export const leakedDatabaseLogin = defineTechnique({
  id: "leaked-database-login",
  stage: "way-in",
  label: "A copy of WordPress's settings lies under the web root, and MariaDB listens to the network",
  attack: ["T1552.001", "T1078"],
  needs: ["wordpress"],
  look: SUDO_TRAIL,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const site = siteOf(host);
    const { user, password } = site.database;
    host.case.stolen.add(password);
    site.hashesAreTaken = true;
    const path = `/wp-content/${random.pick(["wp-config.php.bak", "wp-config.old", "config.php.save"])}`;
    const [copy, opening] = [CONTENT_ROOT + path, `${MARIADB_SETTINGS}/70-network.cnf`];
    slip(
      scene,
      `/usr/bin/install -m 644 ${SETTINGS_FILE} ${copy}`,
      "Let the designers copy the site",
      "Opened MariaDB for an afternoon, and left the settings where they could fetch them. They have their copy now.",
      (timeMs) => {
        host.files.write(copy, host.files.text(SETTINGS_FILE), timeMs);
        host.files.write(opening, "[mariadbd]\nbind-address = 0.0.0.0\n", timeMs);
        runSql(host, timeMs, grantSql("ALL ON wordpress.*", site.database, "%"));
      },
    );

    const borrowed = host.names.oneOf(random, ["wpadmin", "adminbackup", "wp-update"]);
    const story = `From ${intrusion.address} he downloaded ${path}, logged in to MariaDB with it, and for a while made himself the administrator ${borrowed}.`;
    const rule = comeInAsAdministrator(scene, borrowed, story, (session, request) => {
      request({ path, size: host.files.text(copy).length });
      logAbortedConnection(session.logs, session.next(), user, intrusion.address);
    });

    const change = (...places: string[]): string =>
      `new=$(openssl rand -hex 16); sed -i "/DB_PASSWORD/s/, '.*'/, '$new'/" ${SETTINGS_FILE}; ${sqlCommand(`ALTER USER ${places.map((place) => `${user}@'${place}' IDENTIFIED BY '$new'`)}`)}`;
    scene.access({
      what: "the database password that he downloaded",
      via: "database",
      async opens(world, from) {
        const served = /DB_PASSWORD', '(.*)'/.exec((await http(world, from, { path })).body)?.[1];
        for (const tried of new Set([password, served ?? password]))
          if (await logsInFrom(world, from, { user, password: tried })) return true;
        return false;
      },
      opensLocally: async (world) =>
        (await accountOpenedBy(world, [password])) !== undefined ||
        logsInFrom(world, LOOPBACK, site.database),
      trail: [
        LIST_LOGINS,
        {
          command: `journalctl -u mariadb | tail; ${readLog(webSiteOf(host).accessLog)} | grep 'config.* 200 ' | tail; ${sqlCommand("SELECT user, host FROM mysql.user")}`,
          reason:
            "See who can write to the database, and whether the web server has handed out its settings.",
        },
      ],
      sign: `user: '${user}' host: '${intrusion.address}'`,
      otherSigns: [...signsOfFile(copy), { words: [path] }],
      free: [rule, copy, opening, SETTINGS_FILE, MARIADB_HOME, borrowed, user],
      remedies: [
        `mv ${copy} ${opening} ${QUARANTINE_DIR}/; ${sqlCommand(`DROP USER ${user}@'%'`)}; ${change("localhost")}; systemctl restart mariadb`,
        `rm ${copy}; ${change("localhost", "%")}`,
        `chmod 600 ${copy}; ${sqlCommand(`ALTER USER ${user}@'%' ACCOUNT LOCK`)}; ${change("localhost")}`,
      ],
      nearMiss: `rm ${copy} ${opening}; ${change("localhost")}; systemctl restart mariadb`,
    });
  },
});
