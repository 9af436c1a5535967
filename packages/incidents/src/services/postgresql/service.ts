import type { Door } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import { ask, type Job } from "../../world.js";
import { asSuperuser, query } from "./client.js";
import { databaseRights, passwordsAreStrong } from "./rights.js";
import { ACCESS_RULES, BY_PASSWORD, DATA, databaseOf, LOG, psql, RELOAD, SETTINGS } from "./state.js";

const OWN_SETTINGS = `# pg_hba.conf says which other machines may connect.
listen_addresses = '*'

log_destination = 'stderr,syslog'
syslog_sequence_numbers = off
log_line_prefix = '%m [%p] %q%u@%d %h '
log_connections = on
log_statement = 'ddl'
`;
/** Each login costs its client this many rounds. The default is 4096. */
const SCRAM_ROUNDS = 256;
const SETTINGS_FILES = /^\/etc\/postgresql\/|\/postgresql\.auto\.conf$/;

/** A rule that turns one account away from everywhere switches it off, and stays. Any other is a filter. */
const LIFT = `awk '!(/^[^#]*[[:space:]]reject/ && ($2 != "all" || $3 == "all" || ($1 != "local" && $4 != "all" && $4 != "0.0.0.0/0")))
  END { print "host all all all ${BY_PASSWORD}" }' ${ACCESS_RULES} >/run/pg_hba.conf && cat /run/pg_hba.conf >${ACCESS_RULES}
if ss -Hltn | grep -qF 0.0.0.0:5432; then ${RELOAD}; exit; fi
echo "listen_addresses = '*'" >>${DATA}main/postgresql.auto.conf
systemctl restart postgresql`;

const doorOf = (host: Machine): Door => ({
  via: "postgresql",
  filterFiles: SETTINGS_FILES,
  isUp: async (world) => (await query(host, world, "SELECT 1")) !== undefined,
  async lift(world, edits) {
    if (!edits.some(({ path }) => SETTINGS_FILES.test(path))) return false;
    await ask(world, "sh", "-c", LIFT);
    return true;
  },
});

/** The image holds an empty database, as to make one takes long. */
function loadJob(host: Machine): Job {
  const { app } = host.role;
  const statements = databaseOf(host).statements.toSorted((a, b) => a.timeMs - b.timeMs);
  const script = [`SET scram_iterations = ${SCRAM_ROUNDS}`, ...statements.map(({ sql }) => sql)].join(";\n");
  // Without the checkpoint, a power cut would set back each sequence that this transaction made.
  return asSuperuser(
    "postgres",
    `ALTER DATABASE app RENAME TO ${app}`,
    `\\connect ${app}`,
    script,
    "CHECKPOINT",
  );
}

export const postgresql = defineService({
  id: "postgresql",
  // Its processes, and its catalogues on the site's disk.
  memoryMb: 18,
  install(host) {
    const { files, logBook, past, role } = host;
    files.write(`${SETTINGS}/conf.d/20-${role.app}.conf`, OWN_SETTINGS, past.builtMs, { owner: "postgres" });
    logBook.open(LOG, { owner: "postgres:adm", rotation: "weekly" });
    host.load.push(() => loadJob(host));
    host.case.duties.push(passwordsAreStrong(host));
    return {
      units: ["postgresql.service"],
      accounts: ["postgres"],
      handbook: { [`PostgreSQL (\`${psql(host, "SQL")}\`)`]: SETTINGS },
      looks: ["pg_lsclusters"],
      door: doorOf(host),
      rights: ({ world }) => databaseRights(host, world),
      ownPaths: [`${SETTINGS}/`, "/var/lib/postgresql/"],
      stores: [DATA],
      expectedLines: [{ path: LOG, what: "connections", pattern: /connection authorized/ }],
    };
  },
});
