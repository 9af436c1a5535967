// The nightly pg_dump: the last few, and the duty that the next holds what the database then does.
import script from "../../../programs/helpdesk/dump.sh?raw";
import schema from "../../../programs/helpdesk/schema.sql?raw";
import { dateOf } from "../../host/time.js";
import { scheduleJob } from "../../life/jobs.js";
import type { Machine } from "../../model/machine.js";
import { unpacked } from "../../rules/unpack.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { query } from "../postgresql/client.js";
import { Connection, LOCAL } from "../postgresql/state.js";
import { APP, DUMPS, helpdeskOf, sqlTime } from "./state.js";

const DUMPS_KEPT = 4;
const LAST_DUMP = "/var/lib/postgresql/last-dump";

function table(name: string, columns: string, rows: (string | number)[][]): string {
  const data = rows.map((row) => `${row.join("\t")}\n`).join("");
  return `--\n-- Data for Name: ${name}; Type: TABLE DATA; Schema: public; Owner: postgres\n--\n
COPY public.${name} (${columns}) FROM stdin;\n${data}\\.\n
SELECT pg_catalog.setval('public.${name}_id_seq', ${rows.length}, true);\n\n`;
}

function dumpText(host: Machine, timeMs: number): string {
  const { users, tickets } = helpdeskOf(host);
  const known = users.filter(({ createdMs }) => createdMs < timeMs).sort((a, b) => a.createdMs - b.createdMs);
  return [
    `--\n-- PostgreSQL database dump\n--\n\n${schema.replace(/ *--.*/g, "")}\n`,
    table(
      "tickets",
      "id, owner, subject, body, opened",
      tickets.flatMap(({ id, owner, subject, body, openedMs }) =>
        openedMs < timeMs ? [[id, owner, subject, body, sqlTime(openedMs)]] : [],
      ),
    ),
    table(
      "users",
      "id, name, kind, password_hash, active, created",
      known.map(({ name, kind, hash, createdMs }, index) => [
        index + 1,
        name,
        kind,
        hash,
        "t",
        sqlTime(createdMs),
      ]),
    ),
    "--\n-- PostgreSQL database dump complete\n--\n\n",
  ].join("");
}

export function dumpNightly(host: Machine): void {
  const { files, checkout, past } = host;
  const random = host.chance("dumps");
  const period = { minutes: 24 * 60, offset: random.int(20, 80) };
  const author = host.organisation.staff[0]?.name ?? "root";
  checkout.commit(author, past.builtMs, "Dump the database each night", { "jobs/dump.sh": script });
  scheduleJob(host, period, "postgres", `${checkout.root}/jobs/dump.sh`);
  const own = { owner: "postgres", mode: 0o600 };
  files.place({ kind: "folder", path: DUMPS, ...own, mode: 0o700 }, past.builtMs);
  const times = past.timesOf(period, past.builtMs);
  for (const timeMs of times)
    new Connection(host, host.logs, timeMs + 70, "postgres", LOCAL).accept("pg_dump");
  for (const timeMs of times.slice(-DUMPS_KEPT)) {
    const name = `${APP}-${dateOf(timeMs)}.sql`;
    files.write(`${DUMPS}/${name}`, () => dumpText(host, timeMs), timeMs, own);
    files.write(LAST_DUMP, `${name}\n`, timeMs, own);
  }

  const unseen = random.token(12);
  const job = { id: "the nightly dump succeeds", job: "The nightly dump", path: LAST_DUMP, period };
  const duty = mustWrite(host, job, (_text, _world, { edits }) => {
    const { tickets, users } = helpdeskOf(host);
    const wanted = [unseen, users[0]?.name ?? "", ...tickets.map(({ body }) => body)];
    const isWhole = (text: string): boolean => wanted.every((piece) => text.includes(piece));
    return edits.some(
      ({ path, text = "" }) => path.startsWith("/var/backups/") && unpacked(text).some(isWhole),
    )
      ? undefined
      : "no longer holds what the database does.";
  });
  const insert = `INSERT INTO tickets (owner, subject, body) VALUES (1, 'A question', '${unseen}')`;
  duty.checks.restart = (world) => query(host, world, insert).then(() => undefined);
}
