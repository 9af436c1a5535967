// The other end of every connection: it keeps the record of who connected, and makes visitors' requests.
import type { Greeting, NetworkRequest, SiteCalls } from "../../src/site/protocol.js";
import { pump, readFrom, release, transmitAll, watch, within } from "./events.js";

const MAX_CONNECTIONS = 256;
const MAX_GREETING_BYTES = 1024;
const MAX_GREETINGS_A_KEY = 256;
const MAX_REPLY_BYTES = 64 * 1024;
const MAX_PUMPS = 200;
/** What comes on a held connection gets no reply, so reading it wakes only a sender that had filled its buffer. */
const BYTES_THAT_MAY_BLOCK = 1024;
/** Every address answers a stranger alike, so probing one tells nothing. */
const BRUSH_OFF = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

/** Connections by descriptor. One that has no key yet is still a stranger's. */
const links = new Map<number, Greeting & { key?: string }>();
const heardByKey = new Map<string, Map<string, Greeting>>();
let events = 0;

function hangUp(fd: number): void {
  links.delete(fd);
  release(fd);
}

function greet(fd: number, link: Greeting & { key?: string }): void {
  const [line = ""] = link.line.split("\n", 1);
  const [key = ""] = line.split(" ", 1);
  const heard = heardByKey.get(key);
  if (!heard) sys.transmit(fd, BRUSH_OFF);
  else if (heard.size < MAX_GREETINGS_A_KEY)
    heard.set(`${link.address} ${line}`, { address: link.address, line });
  // A program holds one connection, so a second copy of it ends instead of piling up.
  if (!heard || [...links.values()].some((other) => other.key === key)) hangUp(fd);
  else Object.assign(link, { line, key });
}

function accept(listener: number): void {
  const [fd, address = ""] = sys.acceptFrom(listener) ?? [];
  if (fd === undefined) return;
  events++;
  const oldestStranger = links.size < MAX_CONNECTIONS ? undefined : [...links].find(([, link]) => !link.key);
  if (oldestStranger) hangUp(oldestStranger[0]);
  const link: Greeting & { key?: string } = { address, line: "" };
  links.set(fd, link);
  readFrom(fd, (bytes) => {
    if (!link.key || bytes === "" || bytes.length >= BYTES_THAT_MAY_BLOCK) events++;
    if (bytes === "") hangUp(fd);
    else if (!link.key) {
      link.line = (link.line + bytes).slice(0, MAX_GREETING_BYTES);
      if (/[^ -~]/.test(link.line) || link.line.length === MAX_GREETING_BYTES) greet(fd, link);
    }
  });
}

export function serve({ ports, keys }: SiteCalls["serve"]["input"]): null {
  for (const key of keys) heardByKey.set(key, new Map());
  for (const port of ports) {
    const listener = sys.listenOnPort(port);
    if (listener < 0) throw new Error(`Port ${port}: ${std.strerror(-listener)}`);
    watch(listener, () => accept(listener));
  }
  return null;
}

export function answer(): null {
  for (const [fd, link] of links) if (link.key) sys.transmit(fd, "\n");
  return null;
}

export function hear({ forget }: SiteCalls["hear"]["input"]): SiteCalls["hear"]["output"] {
  for (let pumps = 0; pumps < MAX_PUMPS && pump(); pumps++);
  const heard = [...heardByKey.values()].flatMap((greetings) => [...greetings.values()]);
  if (forget) for (const greetings of heardByKey.values()) greetings.clear();
  const held = [...links.values()].flatMap(({ address, line, key }) => (key ? [{ address, line }] : []));
  return { events, held, heard };
}

async function requestOne({ from, to, port, text }: NetworkRequest, timeoutMs: number): Promise<string> {
  const fd = sys.connectTo(from, to, port);
  if (fd < 0) return "";
  let reply = "";
  if (await transmitAll(fd, text, timeoutMs)) {
    const closed = new Promise<void>((resolve) => {
      readFrom(fd, (bytes) => {
        reply = (reply + bytes).slice(0, MAX_REPLY_BYTES);
        if (bytes === "" || reply.length === MAX_REPLY_BYTES) resolve();
      });
    });
    await within(timeoutMs, closed);
  }
  release(fd);
  return reply;
}

export async function request({ requests, timeoutMs }: SiteCalls["request"]["input"]): Promise<string[]> {
  const replies: string[] = [];
  for (const one of requests) replies.push(await requestOne(one, timeoutMs));
  return replies;
}
