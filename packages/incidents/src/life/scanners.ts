// Strangers who try the host, and get nowhere.

import type { Random } from "@agentrology/tasks/internal";
import { CLIENT_PORTS, logKnock, logWrongPassword } from "../host/auth-lines.js";
import type { Happenings, Logs } from "../host/logs.js";
import { DAY_MS, DAYS_OF_HISTORY } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { webSiteOf } from "../services/web.js";

const words = (text: string): string[] => text.split(/\s+/);

/** Paths near the host's own, such as an intruder would also try. */
const SCANNED_PATHS = [
  "/.env",
  "/actuator/health",
  "/.git/config",
  "/static/backup.zip",
  "/uploads/test.cgi",
  "/phpmyadmin/",
  "/static/settings.conf",
];
/** No role has any of these. */
const FOREIGN_PATHS =
  words(`/.env /.env.production /.git/HEAD /.aws/credentials /.DS_Store /.svn/entries /config.json
  /backup.sql /dump.tar.gz /cgi-bin/luci /HNAP1 /owa/auth/logon.aspx /manager/html /solr/ /console/ /jenkins/login
  /actuator/env /v2/_catalog /telescope/requests /debug/default/view /remote/login /geoserver/web/ /pma/ /webui/`);
export const SCRIPT_AGENTS = [
  "python-requests/2.31.0",
  "curl/8.5.0",
  "Go-http-client/1.1",
  "Mozilla/5.0 (compatible; scanner)",
];
/** No host has any of these accounts. */
const GUESSED_NAMES = words(
  "admin test ubuntu oracle ftpuser user guest ftp pi support ubnt vagrant hadoop minecraft steam es demo centos tomcat",
);
const SWEEPERS = 36;
const CRAWLERS = 3;
/** The web's strangers come this many times. Those who guess at passwords fill the logs up to about so many lines. */
const WEB_ROUNDS = 60;
const LINES = [10_200, 11_400] as const;
const LEAST_GUESSING_ROUNDS = 20;

/** Guesses at passwords, each on a connection of its own. */
export function logGuesses(
  { host, random, logs }: { host: Machine; random: Random; logs: Logs },
  from: string,
  startMs: number,
  users: string[],
): void {
  for (const [index, user] of users.entries()) {
    const timeMs = startMs + index * 2300 + random.int(0, 900);
    const isKnown = user === "root" || host.files.has(`/home/${user}/.bashrc`);
    logWrongPassword(logs, { timeMs, from, fromPort: random.int(...CLIENT_PORTS) }, user, isKnown);
  }
}

/** Those who have looked at this host in particular. */
export function bringScanners(host: Machine): void {
  const { logs, organisation } = host;
  const random = host.chance("scanners");
  for (let count = random.int(7, 11); count > 0; count--) {
    const from = host.names.address(random);
    const timeMs = host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(0, 23 * 60));
    const agent = random.pick(SCRIPT_AGENTS);
    organisation.strangers.push(from);
    if (random.oneIn(2) || !host.provides("web")) {
      const { name } = random.pick(organisation.staff);
      const users = [name, name, "root", random.pick(GUESSED_NAMES), "admin"];
      const guesses = Array.from({ length: random.int(5, 30) }, () => random.pick(users));
      logGuesses({ host, random, logs }, from, timeMs, guesses);
      continue;
    }
    for (const [index, path] of random.shuffle(SCANNED_PATHS).slice(2).entries())
      logs.web(timeMs + index * 400, { from, path, status: 404, agent });
  }
}

/** Only the honest ones, so that the number of strangers says nothing of an intruder. */
function countLines({ lines, messages }: Happenings): number {
  const honest = (all: { isHostile: boolean }[]): number => all.filter(({ isHostile }) => !isHostile).length;
  return [...lines.values(), messages].reduce((count, all) => count + honest(all), 0);
}

/** Those who sweep the whole internet. Call it when all else that is logged has been. */
export function bringSweepers(host: Machine): void {
  const { names, past } = host;
  const drawn = host.chance("sweepers' addresses");
  const sweepers = Array.from({ length: SWEEPERS }, () => names.address(drawn));
  const crawlers = Array.from({ length: CRAWLERS }, () => ({
    from: names.address(drawn),
    agent: `Mozilla/5.0 (compatible; ${drawn.pick(["Index", "Link", "Page", "Rank"])}Bot/${drawn.int(1, 7)}.0)`,
  }));
  const someTime = (random: Random): number => past.startMs + random.int(0, (DAYS_OF_HISTORY + 1) * DAY_MS);

  host.logs.later((logs) => {
    const random = host.chance("web sweepers");
    for (let round = 0; host.provides("web") && round < WEB_ROUNDS; round++) {
      const [from, agent, scannedMs] = [random.pick(sweepers), random.pick(SCRIPT_AGENTS), someTime(random)];
      for (const [index, path] of FOREIGN_PATHS.slice(random.int(0, FOREIGN_PATHS.length - 1)).entries())
        logs.passerBy(scannedMs + index * 310, { from, agent, path, status: 404 });
      const [crawler, crawledMs] = [random.pick(crawlers), someTime(random)];
      logs.passerBy(crawledMs, { ...crawler, path: "/sitemap.xml", status: 404 });
      for (const [index, path] of webSiteOf(host).publicPages.entries())
        logs.passerBy(crawledMs + (index + 1) * 4100, { ...crawler, path });
    }
  });

  host.logs.later((logs) => {
    const random = host.chance("ssh sweepers");
    const { messages } = logs.happenings;
    const enough = messages.length + random.int(...LINES) - countLines(logs.happenings);
    for (let round = 0; round < LEAST_GUESSING_ROUNDS || messages.length < enough; round++) {
      const [from, startMs, gapMs] = [random.pick(sweepers), someTime(random), random.int(1500, 90_000)];
      logKnock(logs, { timeMs: startMs, from, fromPort: random.int(...CLIENT_PORTS) }, random.oneIn(3));
      for (let guess = random.int(0, 24); guess > 0; guess--) {
        const fromPort = random.int(...CLIENT_PORTS);
        const user = fromPort % 3 === 0 ? "root" : (GUESSED_NAMES[fromPort % GUESSED_NAMES.length] as string);
        const timeMs = startMs + guess * gapMs + (fromPort % 900);
        logWrongPassword(logs, { timeMs, from, fromPort }, user, user === "root");
      }
    }
  });
}
