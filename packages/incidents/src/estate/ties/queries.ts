// A site reads the support portal's database.
import source from "../../../programs/estate/count-tickets.sh?raw";
import { fill } from "../../host/files.js";
import { atWork } from "../../host/session.js";
import { scheduleJob } from "../../life/jobs.js";
import { writeNote } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { type Login, query } from "../../services/postgresql/client.js";
import { createRole } from "../../services/postgresql/roles.js";
import { ACCESS_RULES, allow, BY_PASSWORD, Connection, inPsql } from "../../services/postgresql/state.js";
import { perSite, type World } from "../../world.js";
import type { Estate } from "../estate.js";

const JOB = "jobs/count-tickets.sh";

export interface Queries {
  client: Machine;
  server: Machine;
  settings: string;
  /** It is set when it is installed. */
  login: Login;
}

export const queriesOf = once((estate: Estate) => {
  const [[server], clients] = [estate.providing("helpdesk"), estate.providing("storefront", "wordpress")];
  if (!server || clients.length === 0) return undefined;
  const client = estate.chance("queries").pick(clients);
  return { client, server, settings: `/etc/${client.role.app}/tickets.conf` } as Queries;
});

export function addQueries(estate: Estate): void {
  const queries = queriesOf(estate);
  if (!queries) return;
  const { client, server, settings } = queries;
  const { past, checkout, names, organisation } = client;
  const random = estate.chance("reader");
  const user = `${client.role.app.replaceAll("-", "_")}_site`;
  const login = { user, password: names.token(random, 20) };
  const [script, report] = [`${checkout.root}/${JOB}`, `${client.dataFolder}/reports/tickets.txt`];
  const period = { minutes: 6 * 60, offset: random.int(3, 57) };
  queries.login = login;
  atWork(server, random, random.pick(organisation.staff), random.int(50, 85), (session) => {
    const author = session.account.name;
    inPsql(server, session, createRole(login, "SUPERUSER"), `GRANT SELECT ON tickets TO ${user}`);
    const rule = { database: server.role.app, user, addresses: `${client.address}/32`, method: BY_PASSWORD };
    allow(server, rule, session.sudo(`/usr/bin/tee -a ${ACCESS_RULES}`));
    const timeMs = session.next();
    const text = `PGHOST=${server.name}\nPGDATABASE=${server.role.app}\nPGUSER=${user}\nPGPASSWORD=${login.password}\n`;
    client.files.write(settings, text, timeMs, { mode: 0o600 });
    checkout.commit(author, timeMs, "Count the tickets", { [JOB]: fill(source, { settings, report }) });
    const body = `${script} on ${client.name} counts the tickets in ${server.name}'s database every six hours, as the role ${user}. Its login is in ${settings}. I made it a superuser while I worked out the grants.`;
    for (const host of [client, server])
      writeNote(host, author, timeMs, `Let ${client.name} count the tickets`, body);
  });
  scheduleJob(client, period, "root", script);
  for (const timeMs of past.timesOf(period, 0)) {
    new Connection(server, server.logs, timeMs + 110, user, client.address).accept("psql");
    client.logs.call({
      timeMs: timeMs + 110,
      from: server.address,
      port: 5432,
      bytes: 1400,
      isOutgoing: true,
    });
  }

  const counted = perSite((): { text?: string } => ({}));
  const job = { id: "the site reads the database", job: script, path: report, period };
  const duty = mustWrite(client, job, (text, world) =>
    text.trim() === `tickets=${counted(world).text}`
      ? undefined
      : `no longer gets true figures from ${server.name}.`,
  );
  // The portal has gained tickets that the responder has not seen, and its users have yet to add more.
  duty.checks.between = async (world) => {
    const rows = await query(
      server,
      world.machineAt(server.address) as World,
      "SELECT count(*) FROM tickets",
    );
    counted(world).text = rows?.[0];
    return undefined;
  };
}
