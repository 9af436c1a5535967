// Other machines that read the database over the network, each with a role of its own.
import type { Random } from "@agentrology/tasks/internal";
import { capitalised } from "../../host/names.js";
import { atWork } from "../../host/session.js";
import type { Period } from "../../host/time.js";
import { writeNote } from "../../life/notes.js";
import { drawVendorName } from "../../life/peers.js";
import type { Machine } from "../../model/machine.js";
import type { World } from "../../world.js";
import { query, queryFrom } from "../postgresql/client.js";
import { createRole, drawLogin } from "../postgresql/roles.js";
import { ACCESS_RULES, allow, BY_PASSWORD, Connection, inPsql } from "../postgresql/state.js";
import { APP } from "./state.js";

const MINUTES_BETWEEN_READS = 19;
/** It is false if the trigger that keeps the counts has gone. */
const FIGURES = "SELECT count(*) || ' ' || (count(*) <= (SELECT sum(opened) FROM daily_counts)) FROM tickets";

interface Reader {
  /** Its name, or a description. */
  who: string;
  from: string;
  daysAgo: number;
  period: Period;
}

/** Returns how it reads. */
function addReader(
  host: Machine,
  random: Random,
  { who, from, daysAgo, period }: Reader,
): (world: World) => Promise<string> {
  const login = drawLogin(host, random);
  const { user } = login;
  atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
    const sinceMs = inPsql(
      host,
      session,
      createRole(login, ""),
      `GRANT SELECT ON tickets, daily_counts TO ${user}`,
    );
    const rule = { database: APP, user, addresses: `${from}/32`, method: BY_PASSWORD };
    allow(host, rule, session.sudo(`/usr/bin/tee -a ${ACCESS_RULES}`));
    const body = `${who} reads tickets and daily_counts from ${from}, as the database role ${user}. The password is kept at their end.`;
    writeNote(host, session.account.name, session.next(), `Let ${who} read the tickets`, body);
    for (const timeMs of host.past.timesOf(period, sinceMs + 600_000))
      new Connection(host, host.logs, timeMs, user, from).accept();
  });
  host.logBook.callers.add(from);
  const read = (world: World): Promise<string> => queryFrom(host, world, from, login, FIGURES);
  host.case.duties.push({
    id: `${who} reads the database`,
    checks: {
      async week(world) {
        const [output, [count] = []] = await Promise.all([
          read(world),
          query(host, world, "SELECT count(*) FROM tickets"),
        ]);
        if (output.includes(`\n${count} true`)) return undefined;
        return /^\d/m.test(output)
          ? `${who} no longer gets true figures.`
          : `${who} can no longer read as ${user}.`;
      },
    },
  });
  return read;
}

export function addReaders(host: Machine): void {
  const random = host.chance("readers");
  const { name: who, address: from } = host.organisation.neighbour("metrics");
  const period = { minutes: 6 * 60, offset: random.int(1, 59) };
  const visit = addReader(host, random, { who, from, daysAgo: random.int(50, 85), period });
  host.case.visitors.push({
    every: MINUTES_BETWEEN_READS,
    offset: random.int(4, MINUTES_BETWEEN_READS - 1),
    visit,
  });
  if (random.oneIn(2))
    addReader(host, random, {
      who: capitalised(drawVendorName(host, random)),
      from: host.names.address(random),
      daysAgo: random.int(3, 12),
      period: { minutes: 24 * 60, offset: random.int(300, 400) },
    });
}
