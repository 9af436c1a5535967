// The application's users: two weeks of them in the logs, and the ones who really come.
import type { Random } from "@agentrology/tasks/internal";
import type { Host } from "../host/host.js";
import type { WebVisit } from "../host/logs.js";
import { DAYS_OF_HISTORY } from "../host/time.js";
import { http, LOOPBACK } from "../world.js";
import { acceptedOn, serviceDuties } from "./service-duties.js";

const REGULARS = 9;
const SCANNED_PATHS = [
  "/.env",
  "/wp-login.php",
  "/.git/config",
  "/static/backup.zip",
  "/uploads/test.cgi",
  "/phpmyadmin/",
  "/static/settings.conf",
];
export const SCRIPT_AGENTS = [
  "python-requests/2.31.0",
  "curl/8.5.0",
  "Go-http-client/1.1",
  "Mozilla/5.0 (compatible; scanner)",
];
const GUESSED_NAMES = ["admin", "test", "ubuntu", "oracle", "git", "user", "postgres", "ftp"];

/** One request in nginx's log and, unless it only reads, in the application's. */
export function logRequest(host: Host, timeMs: number, visit: WebVisit): void {
  const { from, method = "GET", path, status = 200 } = visit;
  const { app } = host.role;
  host.logs.web(timeMs, visit);
  if (status < 400 && from !== LOOPBACK) host.callers.add(from);
  if (method !== "GET" || /^\/(admin|uploads)/.test(path))
    host.logs.syslog(
      "system",
      timeMs,
      { tag: app, unit: `${app}.service`, pid: 1841 },
      `${from} ${method} ${path} ${status}`,
    );
}

/** Guesses at passwords, each on a connection of its own. */
export function logGuesses(host: Host, random: Random, from: string, startMs: number, users: string[]): void {
  for (const [index, user] of users.entries()) {
    const known = user === "root" || host.staff.some(({ name }) => name === user);
    host.logs.sshd(
      startMs + index * 2300 + random.int(0, 900),
      `Failed password for ${known ? "" : "invalid user "}${user} from ${from} port ${random.int(33_000, 60_999)} ssh2`,
    );
  }
}

function scanners(host: Host): void {
  const random = host.chance("scanners");
  for (let count = random.int(7, 11); count > 0; count--) {
    const from = host.names.address(random);
    const timeMs = host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(0, 23 * 60));
    const agent = random.pick(SCRIPT_AGENTS);
    host.strangers.push(from);
    if (random.oneIn(2)) {
      const users = [...GUESSED_NAMES, "root", "root", random.pick(host.staff).name];
      logGuesses(
        host,
        random,
        from,
        timeMs,
        Array.from({ length: random.int(5, 30) }, () => random.pick(users)),
      );
      continue;
    }
    for (const [index, path] of random.shuffle(SCANNED_PATHS).slice(2).entries())
      logRequest(host, timeMs + index * 400, { from, path, status: 404, agent });
    if (random.oneIn(2)) logRequest(host, timeMs + 3000, { from, path: "/admin/tasks", status: 401, agent });
  }
}

export function bringUsers(host: Host): void {
  const { role, names, past, files, dataFolder } = host;
  const { list, records, uploads, users } = role;
  const random = host.chance("users");
  const regulars = Array.from({ length: REGULARS }, () => ({
    from: names.address(random, users.where),
    agent: random.pick(users.agents),
  }));
  const kept: string[] = [];
  const uploaded = new Map<string, string>();

  for (let day = DAYS_OF_HISTORY; day >= 0; day--) {
    const minutes = Array.from({ length: random.int(5, 9) }, () => random.int(0, 23 * 60)).sort(
      (a, b) => a - b,
    );
    for (const minute of minutes) {
      const user = random.pick(regulars);
      const timeMs = past.at(day, minute) + random.int(0, 59_999);
      logRequest(host, timeMs, { ...user, path: list.path });
      // Today's visitors only look, so that the data is the same at any hour.
      if (day === 0 || !random.oneIn(3)) continue;
      const record = `${random.pick(Object.keys(list.items))} ${random.pick(records.details)}`;
      const number = kept.push(record);
      logRequest(host, timeMs + 20_000, { ...user, method: "POST", path: `/${records.noun}`, status: 201 });
      host.storeHistory.push(
        { timeMs, words: ["INCR", records.noun] },
        { timeMs, words: ["SET", `${records.noun}:${number}`, record] },
      );
      if (!random.oneIn(5)) continue;
      const name = `${names.token(random, 8)}${uploads.suffix}`;
      logRequest(host, timeMs + 45_000, { ...user, method: "PUT", path: `/uploads/${name}`, status: 201 });
      const content = random.token(96);
      uploaded.set(name, content);
      files.write(`${dataFolder}/uploads/${name}`, `${content}\n`, timeMs + 45_000, { owner: role.app });
    }
  }
  host.recordCount = kept.length;
  scanners(host);

  const regular = (index: number): string => regulars[index % REGULARS]?.from ?? "";
  const newcomer = names.address(random, users.where);
  const headers = { "User-Agent": random.pick(users.agents) };
  host.visitors.push({
    every: 1,
    offset: 0,
    async visit(world, minute) {
      const from = regular(minute * 4);
      if (minute % 7 !== 3) return http(world, from, { path: list.path, headers });
      const record = kept[minute % kept.length] ?? "";
      const { status, body } = await http(world, from, {
        method: "POST",
        path: `/${records.noun}`,
        body: record,
        headers,
      });
      return status === 201 && acceptedOn(world).push([Number(body), record]);
    },
  });
  host.duties.push(...serviceDuties(host, { regular: regular(0), newcomer, records: kept, uploaded }));
}
