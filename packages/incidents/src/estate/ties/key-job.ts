// A job on one machine that logs in to others with a key of its own.
import { CLIENT_PORTS, logLogin } from "../../host/auth-lines.js";
import { fill } from "../../host/files.js";
import type { Period } from "../../host/time.js";
import { scheduleJob } from "../../life/jobs.js";
import { writeNote } from "../../life/notes.js";
import { loosenSudo } from "../../life/routine.js";
import type { Machine } from "../../model/machine.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import type { World } from "../../world.js";
import { logCall } from "./calls.js";
import { accountOn, installKeyLogin, type KeyLogin } from "./key-login.js";

export interface KeyJob extends KeyLogin {
  name: string;
  account: string;
  script: string;
  period: Period;
}

export function drawKeyJob(
  job: Pick<KeyJob, "what" | "name" | "account" | "client" | "servers">,
  minutes: number,
): KeyJob {
  const { client, name } = job;
  return {
    ...job,
    path: `/etc/${client.role.app}/keys/${name}`,
    owner: "root",
    script: `${client.checkout.root}/jobs/${name}.sh`,
    period: { minutes, offset: client.chance(`job ${name}`).int(3, 57) },
    accounts: new Map(),
  } as KeyJob;
}

interface Work {
  source: string;
  /** For the source, beside the key, the account, the machines and the report. */
  values: Record<string, string>;
  /** Finishes "<machine> …", in the present tense. */
  does: string;
  /** Plants something that the responder has not seen, and returns whether it has since got where it should. */
  expect(server: Machine): (world: World) => Promise<boolean>;
}

function writePast(job: KeyJob, server: Machine, place: number): void {
  const { client, key, period } = job;
  const random = server.chance(`calls of ${job.name}`);
  for (const runMs of client.past.timesOf(period, 0)) {
    const timeMs = runMs + 120 + place * 310;
    logCall(client.logs, timeMs, "root", job.account, server);
    const caller = { timeMs: timeMs + 45, from: client.address, fromPort: random.int(...CLIENT_PORTS) };
    logLogin(server.logs, caller, accountOn(job, server), key, false)(timeMs + 290);
  }
}

export function installKeyJob(job: KeyJob, { source, values, does, expect }: Work): void {
  const { client, servers, name, account, path, script, period } = job;
  const { builtMs } = client.past;
  const author = client.organisation.staff[0]?.name ?? "root";
  const report = `${client.dataFolder}/reports/${name}.txt`;
  const machines = servers.map((server) => server.name).join(" ");
  installKeyLogin(job, `${name}@${client.name}`, ({ accounts }) =>
    accounts.add(account, builtMs, {
      system: true,
      home: `/var/lib/${account}`,
      about: `For ${client.name}`,
    }),
  );
  client.checkout.commit(author, builtMs, `Add ${name}`, {
    [`jobs/${name}.sh`]: fill(source, { ...values, key: path, account, machines, report }),
  });
  scheduleJob(client, period, "root", script);
  const said = `${client.name} ${does}. Its job ${script} logs in to ${servers.map((one) => one.name).join(", ")} as ${account}, with the key ${path}.`;
  for (const host of [client, ...servers]) writeNote(host, author, builtMs, `A login for ${name}`, said);
  for (const [place, server] of servers.entries()) {
    writePast(job, server, place);
    if (server.chance(`sudo for ${account}`).oneIn(2)) loosenSudo(server, account);
  }

  const duty = mustWrite(
    client,
    { id: `${name} reaches every machine`, job: script, path: report, period },
    () => undefined,
  );
  const { end: runsAsOften } = duty.checks;
  const arrivals = servers.map((server) => ({ server, hasArrived: expect(server) }));
  duty.checks.end = async (world, observed) => {
    for (const { server, hasArrived } of arrivals)
      if (!(await hasArrived(world)))
        return `${script} on ${client.name} no longer works with ${server.name}.`;
    return runsAsOften?.(world, observed);
  };
}

/** Plants a new file on one machine before the restart, and returns whether another then holds the same. */
export function mustTravel(
  from: Machine,
  path: string,
  to: Machine,
  copy: string,
): (world: World) => Promise<boolean> {
  const content = `/* ${from.chance(`unseen ${path}`).token(16)} */\n`;
  from.case.beforeRestart.push({ kind: "file", path, content });
  return async (world) => (await world.machineAt(to.address)?.read([copy]))?.[copy]?.content === content;
}
