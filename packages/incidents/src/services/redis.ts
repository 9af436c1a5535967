import type { Logs } from "../host/logs.js";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";
import { defineService } from "../model/service.js";

export const STORE_SETTINGS = "/etc/redis/redis.conf";
export const STORE_HOME = "/var/lib/redis/";
const FOLDER = `${STORE_HOME}appendonlydir`;
export const STORE_HISTORY = `${FOLDER}/appendonly.aof.1.incr.aof`;
const LOG = "/var/log/redis/redis-server.log";

export const redisOf = once((host) => ({
  /** A way in may take it away. */
  password: host.names.token(host.chance("redis"), 20),
  /** The commands in its own log of changes. */
  history: [] as { timeMs: number; words: string[] }[],
}));

export const storeCommand = (words: string[]): string =>
  `*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join("")}`;

export function logInRedis(logs: Logs, timeMs: number, level: "*" | "-", message: string): void {
  const time = `${new Date(timeMs).toUTCString().slice(5, -4)}.${String(timeMs % 1000).padStart(3, "0")}`;
  logs.line(LOG, timeMs, `548:M ${time} ${level} ${message}`);
}

function writeStore(host: Machine): void {
  const { files } = host;
  const { builtMs } = host.past;
  const { password, history } = redisOf(host);
  if (password) files.append(STORE_SETTINGS, `requirepass ${password}\n`, builtMs);
  const options = { owner: "redis", mode: 0o660 };
  files.place({ kind: "folder", path: FOLDER, owner: "redis", mode: 0o750 }, builtMs);
  const manifest = "file appendonly.aof.1.incr.aof seq 1 type i\n";
  files.write(`${FOLDER}/appendonly.aof.manifest`, manifest, builtMs, options);
  const commands = history.toSorted((a, b) => a.timeMs - b.timeMs);
  const text = commands.map(({ words }) => storeCommand(words)).join("");
  files.write(STORE_HISTORY, text, commands.at(-1)?.timeMs ?? builtMs, options);
}

export const redis = defineService({
  id: "redis",
  memoryMb: 4,
  install(host) {
    host.logBook.open(LOG, { owner: "redis:adm", rotation: "weekly" });
    host.whenWhole.push(() => writeStore(host));
    return {
      units: ["redis-server.service"],
      accounts: ["redis"],
      stores: [STORE_HOME],
      expectedLines: [{ path: LOG, what: "anything", pattern: /\S/ }],
    };
  },
});
