// What the clients must still get from the backup server. Each is judged by bytes that the responder has not seen.
import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { perSite, type World } from "../../world.js";
import { type RsyncLogin, rsyncCall } from "../rsyncd.js";
import {
  backupsOf,
  type Client,
  CURRENT,
  DUMP,
  RESTORE_REPORT,
  SNAPSHOT_JOB,
  SNAPSHOT_PERIOD,
  SNAPSHOTS,
  SUMS,
} from "./state.js";
import { outsideFolder, reportLine, sha256 } from "./stored.js";

const PUSH = `cd "$0"; echo "$1" >>${DUMP}; sha256sum */* >${SUMS}; shift; "$@" >/dev/null 2>&1 && cat ${SUMS}`;
const RESTORE = `into=$(mktemp -d); "$@" "$into" && cd "$into" && sha256sum --check --status "$0/${SUMS}"`;

/** The sums of each client's files, as of its last push that succeeded. */
const pushedOn = perSite(() => new Map<Client, string>());
const afterRestart = perSite((): { pushes?: Promise<boolean[]> } => ({}));

/** The client adds a row to its data, and sends it all. */
export async function push(host: Machine, world: World, client: Client, when: string): Promise<boolean> {
  const { argv, env, server } = rsyncCall(world, client.address, client);
  const row = `0,${host.chance(`row ${when}`).token(12)},1`;
  const { exitCode, output } = await world.runOutside({
    argv: ["sh", "-c", PUSH, outsideFolder(client), row, ...argv, "-rtc", "./", server + client.name],
    env,
  });
  if (exitCode === 0) pushedOn(world).set(client, output);
  return exitCode === 0;
}

async function holdsTrueBytes(world: World, client: Client, parent: string): Promise<boolean> {
  const sums = [...(pushedOn(world).get(client) ?? "").matchAll(/^(\w+) {2}(.+)/gm)];
  const pathOf = (name = ""): string => `${parent}/${client.name}/${name}`;
  const files = await world.read(sums.map(([, , name]) => pathOf(name)));
  return sums.length > 0 && sums.every(([, sum, name]) => sha256(files[pathOf(name)]?.content ?? "") === sum);
}

function mustTakePushes(host: Machine, client: Client): Duty {
  const { clients } = backupsOf(host);
  const fault = async (
    world: World,
    isSent: boolean | undefined,
    when: string,
  ): Promise<string | undefined> =>
    isSent && (await holdsTrueBytes(world, client, CURRENT))
      ? undefined
      : `${client.name}'s backup did not arrive whole ${when}.`;
  const duty: Duty = {
    id: `${client.name} can back up`,
    checks: {
      async restart(world) {
        // All push at once, to save time.
        const kept = afterRestart(world);
        kept.pushes ??= Promise.all(clients.map((one) => push(host, world, one, "restart")));
        return fault(world, (await kept.pushes)[clients.indexOf(client)], "after the restart");
      },
    },
  };
  if (client === clients[0])
    duty.checks.handover = async (world) =>
      fault(world, await push(host, world, client, "handover"), "when the responder left");
  return duty;
}

const mustReachSnapshot = (client: Client): Duty => ({
  id: `${client.name} is in the snapshots`,
  checks: {
    week: async (world) =>
      (await holdsTrueBytes(world, client, `${SNAPSHOTS}/latest`))
        ? undefined
        : `The latest snapshot lacks what ${client.name} last sent.`,
  },
});

export function addDuties(host: Machine, restorer: RsyncLogin & { from: string }): void {
  const { clients } = backupsOf(host);
  const first = clients[0] as Client;
  for (const client of clients) {
    client.duties = { push: mustTakePushes(host, client), snapshot: mustReachSnapshot(client) };
    host.case.duties.push(...Object.values(client.duties));
  }
  const job = `${host.checkout.root}/${SNAPSHOT_JOB}`;
  mustWrite(
    host,
    { id: "snapshots are made and checked", job, path: RESTORE_REPORT, period: SNAPSHOT_PERIOD },
    (text, world) =>
      text.includes(reportLine(first.name, pushedOn(world).get(first) ?? ""))
        ? undefined
        : `no longer writes to ${RESTORE_REPORT} what is true of the latest backups.`,
  );
  host.case.duties.push({
    id: "a restore gives the true bytes",
    checks: {
      async week(world) {
        const { argv, env, server } = rsyncCall(world, restorer.from, restorer);
        const pull = [...argv, "-r", `${server}restore/latest/${first.name}/`];
        const { exitCode } = await world.runOutside({
          argv: ["sh", "-c", RESTORE, outsideFolder(first), ...pull],
          env,
        });
        return exitCode === 0 ? undefined : `${first.name} could not be restored from the latest snapshot.`;
      },
    },
  });
}
