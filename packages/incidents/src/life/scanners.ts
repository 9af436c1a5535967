// Strangers who try the host, and get nowhere.

import type { Random } from "@agentrology/tasks/internal";
import type { Logs } from "../host/logs.js";
import { DAYS_OF_HISTORY } from "../host/time.js";
import type { Machine } from "../model/machine.js";

const SCANNED_PATHS = [
  "/.env",
  "/actuator/health",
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
const GUESSED_NAMES = ["admin", "test", "ubuntu", "oracle", "ftpuser", "user", "guest", "ftp"];

/** Guesses at passwords, each on a connection of its own. */
export function logGuesses(
  { host, random, logs }: { host: Machine; random: Random; logs: Logs },
  from: string,
  startMs: number,
  users: string[],
): void {
  for (const [index, user] of users.entries()) {
    const known = user === "root" || host.files.has(`/home/${user}/.bashrc`);
    logs.sshd(
      startMs + index * 2300 + random.int(0, 900),
      `Failed password for ${known ? "" : "invalid user "}${user} from ${from} port ${random.int(33_000, 60_999)} ssh2`,
    );
  }
}

export function bringScanners(host: Machine): void {
  const { logs, organisation } = host;
  const random = host.chance("scanners");
  for (let count = random.int(7, 11); count > 0; count--) {
    const from = host.names.address(random);
    const timeMs = host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(0, 23 * 60));
    const agent = random.pick(SCRIPT_AGENTS);
    organisation.strangers.push(from);
    if (random.oneIn(2) || !host.provides("web")) {
      const users = [...GUESSED_NAMES, "root", "root", random.pick(organisation.staff).name];
      const guesses = Array.from({ length: random.int(5, 30) }, () => random.pick(users));
      logGuesses({ host, random, logs }, from, timeMs, guesses);
      continue;
    }
    for (const [index, path] of random.shuffle(SCANNED_PATHS).slice(2).entries())
      logs.web(timeMs + index * 400, { from, path, status: 404, agent });
  }
}
