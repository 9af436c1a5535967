// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
// What the other machines log: in the past, and live over the network.
import type { Random } from "@agentrology/tasks/internal";
import { CLIENT_PORTS } from "../../host/auth-lines.js";
import type { Call, Logs } from "../../host/logs.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { ask, type World } from "../../world.js";
import { logOf, type RemoteLine, type Source } from "./state.js";

type Said = Omit<RemoteLine, "timeMs">;

export const SYSLOG_PORT = 514;
/** Each facility at the level `info`. */
const PRIORITIES = { auth: 38, cron: 78, daemon: 30 };
const HOURLY = "(root) CMD (cd / && run-parts --report /etc/cron.hourly)";
const UNITS = ["logrotate", "man-db", "apt-daily", "dpkg-db-backup", "fstrim"];
/** A datagram may be written a moment after it was sent. */
const AWAIT_LINES = `for try in $(seq 40); do [ "$(grep -cF "$1" "$0")" -ge "$2" ] && echo arrived && break; sleep 0.05; done`;

const pid = (random: Random): number => random.int(900, 99_000);

/** As rsyslog's own templates write it, both to a file and to the network. */
export function textOf({ name }: Source, { timeMs, tag, message }: RemoteLine): string {
  const micros = String(timeMs % 997).padStart(3, "0");
  return `${new Date(timeMs).toISOString().slice(0, -1)}${micros}+00:00 ${name} ${tag}: ${message}`;
}

export const bySshd = (random: Random, message: string): Said => ({
  facility: "auth",
  tag: `sshd-session[${pid(random)}]`,
  message,
});

export const fromPort = (random: Random, address: string): string =>
  `from ${address} port ${random.int(33_000, 60_999)}`;

/** One event of a machine's ordinary day. Only the switch sends datagrams. */
export function drawEvent(
  host: Machine,
  random: Random,
  { protocol }: Source,
  kind = random.int(0, 2),
): Said {
  if (protocol === "udp") {
    const message = `port ${random.int(1, 48)} link ${random.pick(["up, 1000 Mb/s", "down"])}`;
    return { facility: "daemon", tag: "portd", message };
  }
  const { staff, leave } = host.organisation;
  const { name, desk, keys } = random.pick(staff.filter((person) => person !== leave.person));
  const login = `Accepted publickey for ${name} ${fromPort(random, desk)} ssh2: ED25519 ${keys.desktop.fingerprint}`;
  if (kind === 0) return bySshd(random, login);
  return {
    facility: "daemon",
    tag: "systemd[1]",
    message: `${random.pick(UNITS)}.service: Deactivated successfully.`,
  };
}

export function drawPast(host: Machine, random: Random, source: Source): void {
  const { past, organisation } = host;
  const inOfficeHours = (day: number): number =>
    past.at(day, random.int(8 * 60, 18 * 60)) + random.int(0, 59_999);
  for (let day = DAYS_OF_HISTORY; day >= 1; day--)
    for (let count = random.int(8, 16); count > 0; count--)
      source.lines.push({ timeMs: inOfficeHours(day), ...drawEvent(host, random, source) });
  if (source.protocol === "udp") return;

  const { name, desk } = random.pick(organisation.staff);
  const typo = `Invalid user ${name.slice(0, -2)}${name.slice(-1)} ${fromPort(random, desk)}`;
  source.lines.push({ timeMs: inOfficeHours(random.int(5, DAYS_OF_HISTORY)), ...bySshd(random, typo) });
  const first = pid(random);
  for (const [index, timeMs] of past.timesOf({ minutes: 60, offset: 17 }, past.startMs).entries())
    source.lines.push({
      timeMs: timeMs + (first % 83),
      facility: "cron",
      tag: `CRON[${first + index * 41}]`,
      message: HOURLY,
    });
}

/** rsyslog keeps a connection open, and the network monitor writes a record of it every hour. */
export function logStream(
  host: Machine,
  logs: Logs,
  sinceMs: number,
  call: Pick<Call, "from" | "port" | "isOutgoing">,
): void {
  const times = host.past.timesOf({ minutes: 60, offset: 17 }, sinceMs);
  const fromPort = host.chance(`stream ${call.from}`).int(...CLIENT_PORTS);
  logs.later((late) => {
    for (const timeMs of times) late.call({ ...call, timeMs, fromPort, bytes: 240 + (timeMs % 410) });
  });
}

export function send(world: World, source: Source, said: Said[]): Promise<unknown> {
  const lines = said.map(
    (one) => `<${PRIORITIES[one.facility]}>${textOf(source, { ...one, timeMs: Date.now() })}`,
  );
  const to = `-s ${source.address} ${world.address} ${SYSLOG_PORT}`;
  const script =
    source.protocol === "tcp"
      ? `printf '%s\\n' "$@" | nc -N ${to}`
      : `for line; do echo "$line" | nc -uq 0 ${to}; done`;
  return world.runOutside({ argv: ["sh", "-c", script, "sh", ...lines] });
}

/** Sends a line of each kind that the machine logs, and looks for them in its file. `when` makes them new. */
export async function linesArrive(
  host: Machine,
  world: World,
  source: Source,
  when: string,
): Promise<boolean> {
  const random = host.chance(`lines of ${source.name} ${when}`);
  const mark = `[${random.int(1_000_000, 4_000_000)}]`;
  const cron: Said[] = source.protocol === "tcp" ? [{ facility: "cron", tag: "CRON", message: HOURLY }] : [];
  const said = [...[0, 1].map((kind) => drawEvent(host, random, source, kind)), ...cron].map((one) => ({
    ...one,
    tag: one.tag.replace(/(\[\d+\])?$/, mark),
  }));
  await send(world, source, said);
  return (await ask(world, "sh", "-c", AWAIT_LINES, logOf(source), mark, `${said.length}`)).includes(
    "arrived",
  );
}
