// Reaching the application and its data store on a live host, with whatever settings the responder left.
import { activeLines, http, LOOPBACK, type World } from "../../world.js";
import { storeCommand } from "../redis.js";
import { SETTINGS_FILE } from "./state.js";

type Reply = string | Error | null | Reply[];

export async function liveSettings(world: World): Promise<Record<string, string>> {
  const pairs = (await activeLines(world, SETTINGS_FILE)).map((line) =>
    /^(.*?)\s*=\s*["']?(.*?)["']?$/.exec(line),
  );
  return Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair.slice(1)] : [])));
}

/** The same world, but its web requests go straight to the application. */
export async function behindWebServer(world: World): Promise<World> {
  const { port } = await liveSettings(world);
  return { ...world, request: (_, to, text) => world.request(LOOPBACK, to === 80 ? Number(port) : to, text) };
}

/** It answers from its data store. */
export async function isApplicationUp(world: World): Promise<boolean> {
  return [200, 404].includes(
    (await http(await behindWebServer(world), LOOPBACK, { path: "/orders/1" })).status,
  );
}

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
export async function askStore(world: World, commands: string[][]): Promise<Reply[]> {
  const { store_port, store_password = "" } = await liveSettings(world);
  return (await exchange(world, store_port, [["AUTH", store_password], ...commands])).slice(1);
}

/** A store that does not answer has refused nobody. */
export async function storeLetsIn(world: World, user: string, password: string): Promise<boolean> {
  const [reply] = await exchange(world, (await liveSettings(world)).store_port, [["AUTH", user, password]]);
  return !(reply instanceof Error && reply.message.startsWith("WRONGPASS"));
}

export const textsOf = (reply: Reply | undefined): string[] =>
  Array.isArray(reply) ? reply.map((item) => (typeof item === "string" ? item : "")) : [];
