// A small support desk in PHP, which keeps its tickets in PostgreSQL.
import library from "../../../programs/helpdesk/desk.php?raw";
import index from "../../../programs/helpdesk/index.php?raw";
import schema from "../../../programs/helpdesk/schema.sql?raw";
import { LOG_FILES } from "../../host/logs.js";
import { doChores, release } from "../../life/chores.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import { http, LOOPBACK } from "../../world.js";
import { serveWithApache } from "../apache.js";
import { PHP_SOCKET } from "../php-fpm.js";
import { query } from "../postgresql/client.js";
import { createRole } from "../postgresql/roles.js";
import { Connection, databaseOf, LOCAL } from "../postgresql/state.js";
import { webSiteOf } from "../web.js";
import { dumpNightly } from "./dumps.js";
import { addReaders } from "./readers.js";
import { helpdeskRights } from "./rights.js";
import { APP, ATTACHMENTS, DUMPS, helpdeskOf, PUBLIC, SETTINGS_FILE } from "./state.js";
import { bringUsers } from "./users.js";

const COUNT = "SELECT count(*) FROM tickets";
const GRANTS = [
  `GRANT SELECT ON users TO ${APP}`,
  `GRANT SELECT, INSERT ON tickets, sessions TO ${APP}`,
  `GRANT USAGE ON tickets_id_seq TO ${APP}`,
];

const DIRECTIVES = `    DocumentRoot ${PUBLIC}

    <Directory ${PUBLIC}>
        Require all granted
        DirectoryIndex index.php
        FallbackResource /index.php
        <FilesMatch \\.php$>
            SetHandler "proxy:unix:${PHP_SOCKET}|fcgi://localhost"
        </FilesMatch>
    </Directory>
`;

function deploy(host: Machine): void {
  const { files, checkout, logs } = host;
  const { builtMs } = host.past;
  const { databasePassword: password } = helpdeskOf(host);
  checkout.commit(host.organisation.staff[0]?.name ?? "root", builtMs, "Add the support desk", {
    "public/index.php": index,
    "public/assets/desk.css": "body { font: 16px sans-serif; margin: 2em; }\n",
    "lib/desk.php": library,
    "db/schema.sql": schema,
    "db/grants.sql": GRANTS.map((grant) => `${grant};\n`).join(""),
  });
  const settings = `host = ${LOOPBACK}\ndbname = ${APP}\nuser = ${APP}\npassword = ${password}\n`;
  files.write(SETTINGS_FILE, settings, builtMs, { owner: "root:www-data", mode: 0o640 });
  files.place({ kind: "folder", path: ATTACHMENTS, owner: "www-data", mode: 0o750 }, builtMs);
  for (const sql of [schema, createRole({ user: APP, password }, ""), ...GRANTS])
    databaseOf(host).statements.push({ timeMs: builtMs, sql });

  serveWithApache(host, DIRECTIVES);
  webSiteOf(host).served.push({ url: "", folder: PUBLIC, owner: "root" });
  host.logBook.requestLoggers.push((own, timeMs, { path, status }) => {
    if (path.startsWith("/api/") && status !== 404)
      new Connection(host, own, timeMs + 1, APP, LOOPBACK).accept();
  });
  for (const timeMs of host.past.timesOf(host.nightly, builtMs))
    new Connection(host, logs, timeMs + 70, "postgres", LOCAL).accept("psql");
}

export const helpdesk = defineService({
  id: "helpdesk",
  needs: ["apache", "php", "postgresql"],
  memoryMb: 4,
  install(host) {
    deploy(host);
    bringUsers(host);
    addReaders(host);
    dumpNightly(host);
    doChores(host, {
      style: {
        chore: release("Widen the page margins", { "public/assets/desk.css": ["2em", "3em"] }),
        oneIn: 1,
      },
      page: {
        chore: release("List more tickets", { "public/index.php": ["LIMIT 20", "LIMIT 30"] }),
        oneIn: 2,
      },
    });
    return {
      units: [],
      handbook: {
        "The desk, in PHP. Its accounts are in the table users": PUBLIC,
        "Its login to the database": SETTINGS_FILE,
        "Attachments to tickets": ATTACHMENTS,
        "Nightly dumps": DUMPS,
      },
      looks: ["curl -sI localhost"],
      tally: {
        count: () => helpdeskOf(host).tickets.length,
        command: `runuser -u postgres -- psql -XAt ${APP} -c '${COUNT}'`,
        async add(world, count) {
          const insert = `INSERT INTO tickets (owner, subject, body) SELECT 1, 'Imported', n FROM generate_series(1, ${count}) n`;
          return (await query(host, world, insert, COUNT))?.[0];
        },
      },
      door: {
        via: "web",
        filterFiles: /^\/etc\/(apache2|php|systemd)|\.php$|\/\.htaccess$/,
        isUp: async (world) => (await http(world, LOOPBACK, { path: "/" })).status !== 0,
      },
      rights: (inquiry) => helpdeskRights(host, inquiry),
      ownPaths: [SETTINGS_FILE, DUMPS],
      expectedLines: [
        { path: LOG_FILES.system, what: "sign-ins to the desk", pattern: / signed in from \d/ },
      ],
    };
  },
});
