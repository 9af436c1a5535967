// What staff keep in the data store beside the records: nightly jobs, and tokens for the admin routes.

import type { Random } from "@agentrology/tasks/internal";
import type { Access } from "../../foothold.js";
import type { Making } from "../../grants/grant.js";
import type { Logs } from "../../host/logs.js";
import { capitalised } from "../../host/names.js";
import { drawReport } from "../../host/reports.js";
import { atWork } from "../../host/session.js";
import { DAY_MS } from "../../host/time.js";
import { type Description, putOnRecord, sendMail, writeNote } from "../../life/notes.js";
import { drawVendorName } from "../../life/peers.js";
import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import { mustDeliver } from "../../rules/work/deliveries.js";
import { http, type World } from "../../world.js";
import { redisOf, STORE_SETTINGS } from "../redis.js";
import { WORKER_LOG } from "./jobs.js";
import { APP, SETTINGS_FILE, storefrontOf } from "./state.js";

const JOB_NAMES = ["daily-figures", "usage-summary", "totals", "heartbeat", "report-copy", "stats-push"];
const STORE_ACCOUNTS = ["exporter", "analyst", "replica", "inspector"];
const DAYS_BETWEEN_LOOKS = 4;
const TOKEN_HOLDERS = ["releases", "dashboard", "queue-check", "ci", "uptime", "runbook"];

/** The store's own client, with the application's password if there is one. */
export const STORE_CLIENT = `redis-cli $(sed -n 's/^store_password = \\(.\\)/--no-auth-warning -a \\1/p' ${SETTINGS_FILE})`;

export const drawJobName = ({ names }: Machine, random: Random): string => names.oneOf(random, JOB_NAMES);

/** Stores a nightly job, and writes its runs since then to the log. */
export function storeJob(
  { host, logs }: { host: Machine; logs: Logs },
  name: string,
  command: string,
  timeMs: number,
): void {
  redisOf(host).history.push({ timeMs, words: ["HSET", "jobs", name, command] });
  for (const runMs of host.past.timesOf(host.nightly, timeMs))
    logs.syslog("cron", runMs + 300, WORKER_LOG, `job ${name}: exit 0`);
}

interface Token {
  holder: string;
  token: string;
}

export const drawToken = ({ names }: Machine, random: Random): Token => ({
  holder: names.oneOf(random, TOKEN_HOLDERS),
  token: names.token(random, 24),
});

export function issueToken(host: Machine, random: Random, timeMs: number): Token {
  const { holder, token } = drawToken(host, random);
  redisOf(host).history.push({ timeMs, words: ["HSET", "tokens", token, holder] });
  return { holder, token };
}

/** Adds an account to the store's settings, whose file keeps its old time. */
export function addStoreAccount(
  host: Machine,
  random: Random,
  rights: string,
): { name: string; password: string } {
  const name = host.names.oneOf(random, STORE_ACCOUNTS);
  const password = host.names.token(random, 20);
  host.files.append(STORE_SETTINGS, `user ${name} on >${password} ~* ${rights}\n`, host.past.builtMs);
  return { name, password };
}

export const TASKS_PATH = "/admin/tasks";

export async function tokenWorks(world: World, from: string, token: string): Promise<boolean> {
  const headers = { Authorization: `Bearer ${token}` };
  return (await http(world, from, { path: TASKS_PATH, headers })).status === 200;
}

/** What every token of the intruder's says of itself. */
export function ofToken(token: string): Pick<Access, "via" | "opens" | "sign" | "remedies" | "nearMiss"> {
  return {
    via: "web",
    opens: (world, from) => tokenWorks(world, from, token),
    sign: token,
    remedies: [
      `${STORE_CLIENT} hdel tokens ${token}`,
      `${STORE_CLIENT} hset tokens ${token} ''`,
      `${STORE_CLIENT} hset withdrawn ${token} "$(${STORE_CLIENT} hget tokens ${token})"; ${STORE_CLIENT} hdel tokens ${token}`,
    ],
    nearMiss: `${STORE_CLIENT} hset tokens ${token} revoked`,
  };
}

function addStoredReport(host: Machine, random: Random): void {
  const report = drawReport(host, random);
  const name = drawJobName(host, random);
  const vendor = capitalised(drawVendorName(host, random));
  atWork(host, random, random.pick(host.organisation.staff), host.takeDay(), (session) => {
    const author = session.account.name;
    storeJob({ host, logs: host.logs }, name, report.line, session.sudo("/usr/bin/redis-cli"));
    const body = random.pick([
      `The nightly job ${name} sends the day's figures to ${vendor}, at ${report.server}.`,
      `${vendor} wants our totals each night, at ${report.server}. It is a stored job, so there is nothing to deploy.`,
    ]);
    (random.oneIn(2) ? sendMail : writeNote)(host, author, session.next(), `Figures for ${vendor}`, body);
    const job = `The stored job ${name}, which ${author} added,`;
    mustDeliver(host, `${vendor} gets its figures`, { job, flow: report, period: host.nightly });
  });
}

/** Whoever holds a token, to watch the task queue. */
export interface Watcher {
  name: string;
  address: string;
}

export function drawWatcher(host: Machine, random: Random, kind: "machine" | "vendor"): Watcher {
  if (kind === "machine") return random.pick(host.organisation.neighbours.slice(0, 4));
  const address = host.names.address(random);
  return { name: `${capitalised(drawVendorName(host, random))} (${address})`, address };
}

const describeToken = (holder: string, { name }: Watcher): Description => ({
  title: `A token for ${name.replace(/ .*/, "")}`,
  body: `Issued the token "${holder}", so that ${name} can watch the task queue.`,
});

function logWatching(host: Machine, { address }: Watcher, firstMs: number): void {
  for (let timeMs = firstMs; timeMs < host.past.at(0, 0); timeMs += DAYS_BETWEEN_LOOKS * DAY_MS)
    host.logs.web(timeMs, { from: address, path: TASKS_PATH, agent: "curl/8.14.1" });
}

/** Issues a token, puts it on record, and makes it a duty that it works. */
export function grantToken(
  host: Machine,
  random: Random,
  watcher: Watcher,
  { session, byMail, firstUsedMs }: Making,
): Token & { duty: Duty } {
  const issuedMs = session.sudo("/usr/bin/redis-cli");
  const { holder, token } = issueToken(host, random, firstUsedMs ?? issuedMs);
  putOnRecord(host, session, describeToken(holder, watcher), byMail);
  logWatching(host, watcher, firstUsedMs ?? session.next());
  const duty: Duty = {
    id: `the token "${holder}" works`,
    checks: {
      week: async (world) =>
        host.case.stolen.has(token) || (await tokenWorks(world, watcher.address, token))
          ? undefined
          : `${watcher.name} can no longer use the token "${holder}", which was not stolen.`,
    },
  };
  host.case.duties.push(duty);
  return { holder, token, duty };
}

function addToken(host: Machine, random: Random): void {
  const watcher = drawWatcher(host, random, random.pick(["machine", "vendor"]));
  atWork(host, random, random.pick(host.organisation.staff), random.int(10, 70), (session) =>
    storefrontOf(host).staffTokens.push(
      grantToken(host, random, watcher, { session, byMail: random.oneIn(2) }),
    ),
  );
}

function addTidying(host: Machine): void {
  const uploads = `${host.dataFolder}/uploads`;
  storeJob(
    { host, logs: host.logs },
    "tidy-uploads",
    `find ${uploads} -name '*.part' -delete`,
    host.past.builtMs,
  );
  const path = `${uploads}/${host.chance("tidying").token(8)}.part`;
  host.case.beforeRestart.push({ kind: "file", path, content: "", owner: APP });
  host.case.duties.push({
    id: "unfinished uploads are tidied away",
    checks: {
      week: async (world) =>
        (await world.read([path], 0))[path] ? "The stored job tidy-uploads no longer runs." : undefined,
    },
  });
}

export function fillStore(host: Machine): void {
  const random = host.chance("stored");
  addTidying(host);
  if (random.oneIn(2)) addStoredReport(host, random);
  if (random.oneIn(3)) {
    const { name } = addStoreAccount(host, random, "+@read");
    const body = `The store has a second account, ${name}, which can only read. It is for looking things up by hand.`;
    writeNote(
      host,
      random.pick(host.organisation.staff).name,
      host.past.builtMs + 3_600_000,
      "A reader for the store",
      body,
    );
  }
  for (let count = random.int(1, 2); count > 0; count--) addToken(host, random);
}
