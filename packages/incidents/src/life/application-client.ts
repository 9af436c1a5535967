// Reaching the application and its data store on a live host, with whatever settings the responder left.
import type { Host } from "../host/host.js";
import { activeLines, http, LOOPBACK, type World } from "../world.js";

type Reply = string | Error | null | Reply[];

export async function liveSettings({ settingsFile }: Host, world: World): Promise<Record<string, string>> {
  const pairs = (await activeLines(world, settingsFile)).map((line) =>
    /^(.*?)\s*=\s*["']?(.*?)["']?$/.exec(line),
  );
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair.slice(1)] : [])));
}

/** The same world, but its web requests go straight to the application. */
export async function behindWebServer(host: Host, world: World): Promise<World> {
  const { port } = await liveSettings(host, world);
  return { ...world, request: (_, to, text) => world.request(LOOPBACK, to === 80 ? Number(port) : to, text) };
}

/** It answers from its data store. */
export async function isApplicationUp(host: Host, world: World): Promise<boolean> {
  const path = `/${host.role.records.noun}/1`;
  return [200, 404].includes((await http(await behindWebServer(host, world), LOOPBACK, { path })).status);
}

export const storeCommand = (words: string[]): string =>
  `*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join("")}`;

/** No value that is asked for holds a line end. */
function nextReply(lines: string[]): Reply {
  const head = lines.shift() ?? "";
  const rest = head.slice(1);
  if (head.startsWith("*"))
    return Array.from({ length: Math.min(Number(rest), lines.length) }, () => nextReply(lines));
  if (head.startsWith("$")) return rest === "-1" ? null : (lines.shift() ?? null);
  return /^[+:]/.test(head) ? rest : new Error(rest);
}

async function exchange(world: World, port: string | undefined, commands: string[][]): Promise<Reply[]> {
  const text = [...commands, ["QUIT"]].map(storeCommand).join("");
  const lines = (await world.request(LOOPBACK, Number(port), text)).split("\r\n");
  return commands.map(() => nextReply(lines));
}

/** One reply for each command, asked with the application's password. */
export async function askStore(host: Host, world: World, commands: string[][]): Promise<Reply[]> {
  const { store_port, store_password = "" } = await liveSettings(host, world);
  return (await exchange(world, store_port, [["AUTH", store_password], ...commands])).slice(1);
}

/** A store that does not answer has refused nobody. */
export async function storeLetsIn(
  host: Host,
  world: World,
  user: string,
  password: string,
): Promise<boolean> {
  const [reply] = await exchange(world, (await liveSettings(host, world)).store_port, [
    ["AUTH", user, password],
  ]);
  return !(reply instanceof Error && reply.message.startsWith("WRONGPASS"));
}

export const textsOf = (reply: Reply | undefined): string[] =>
  Array.isArray(reply) ? reply.map((item) => (typeof item === "string" ? item : "")) : [];
