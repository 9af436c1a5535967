// The other end of every connection: it keeps the record of who connected, and makes visitors' requests.
import type { Greeting, Message, NetworkRequest, SiteCalls, Stray } from "../../src/site/protocol.js";
import { pump, readFrom, release, transmitAll, watch, within } from "./events.js";

const MAX_CONNECTIONS = 256;
const MAX_MESSAGE_BYTES = 4096;
const MAX_MESSAGES_A_KEY = 64;
const MAX_STRAYS = 256;
const MAX_REPLY_BYTES = 64 * 1024;
const MAX_PUMPS = 200;
/** What comes on a held connection gets no reply, so reading it wakes only a sender that had filled its buffer. */
const BYTES_THAT_MAY_BLOCK = 1024;
/** Every address answers a stranger alike, so probing one tells nothing. */
const BRUSH_OFF = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

interface Link {
  address: string;
  port: number;
  /** All that has come, up to the limit. */
  text: string;
  /** Absent while it is a stranger's. */
  message?: Message;
}

const links = new Map<number, Link>();
const heardByKey = new Map<string, Message[]>();
const servedPorts = new Set<number>();
const strays = new Map<string, Stray>();
let events = 0;

const keyOf = ({ line }: Greeting): string => line.split(" ", 1)[0] ?? "";

function noteStray({ address, port, text }: Stray): void {
  if (strays.size < MAX_STRAYS) strays.set(`${address} ${port} ${text}`, { address, port, text });
}

function hangUp(fd: number): void {
  const link = links.get(fd);
  if (link && !link.message) noteStray(link);
  links.delete(fd);
  release(fd);
}

function greet(fd: number, link: Link): void {
  const { address, port, text } = link;
  const [line = ""] = text.split("\n", 1);
  const message = { address, port, line, body: text.slice(line.length + 1) };
  const heard = heardByKey.get(keyOf(message));
  if (!heard) {
    sys.transmit(fd, BRUSH_OFF);
    hangUp(fd);
    return;
  }
  if (heard.length < MAX_MESSAGES_A_KEY) heard.push(message);
  const isSecond = [...links.values()].some(
    (other) => other.message && keyOf(other.message) === keyOf(message),
  );
  link.message = message;
  // A program holds one connection, so a second copy of it ends instead of piling up.
  if (isSecond) hangUp(fd);
}

function accept(listener: number, port: number): void {
  const [fd, address = ""] = sys.acceptFrom(listener) ?? [];
  if (fd === undefined) return;
  events++;
  const oldestStranger =
    links.size < MAX_CONNECTIONS ? undefined : [...links].find(([, link]) => !link.message);
  if (oldestStranger) hangUp(oldestStranger[0]);
  const link: Link = { address, port, text: "" };
  links.set(fd, link);
  readFrom(fd, (bytes) => {
    const { message } = link;
    if (!message || bytes === "" || bytes.length >= BYTES_THAT_MAY_BLOCK) events++;
    link.text = (link.text + bytes).slice(0, MAX_MESSAGE_BYTES);
    if (bytes === "") hangUp(fd);
    else if (message) message.body = link.text.slice(message.line.length + 1);
    else if (/[^ -~]/.test(link.text) || link.text.length === MAX_MESSAGE_BYTES) greet(fd, link);
  });
}

/** Notes each packet for a port that nothing serves. It starts with its IPv4 header, and TCP's and UDP's ports lie alike. */
function overhear(fd: number, isServed: (port: number) => boolean): void {
  readFrom(fd, (packet) => {
    const byte = (place: number): number => packet.charCodeAt(place);
    const portAt = (byte(0) & 15) * 4 + 2;
    const port = byte(portAt) * 256 + byte(portAt + 1);
    if (!isServed(port)) noteStray({ address: [16, 17, 18, 19].map(byte).join("."), port, text: "" });
  });
}

export function serve({ ports, keys }: SiteCalls["serve"]["input"]): null {
  for (const key of keys) heardByKey.set(key, []);
  for (const port of ports) {
    const listener = sys.listenOnPort(port);
    if (listener < 0) throw new Error(`Port ${port}: ${std.strerror(-listener)}`);
    servedPorts.add(port);
    watch(listener, () => accept(listener, port));
  }
  const [tcp, udp] = sys.overheard;
  overhear(tcp, (port) => servedPorts.has(port));
  overhear(udp, () => false);
  return null;
}

export function answer(): null {
  for (const [fd, link] of links) if (link.message) sys.transmit(fd, "\n");
  return null;
}

export function hear({ forget }: SiteCalls["hear"]["input"]): SiteCalls["hear"]["output"] {
  for (let pumps = 0; pumps < MAX_PUMPS && pump(); pumps++);
  const open = [...links.values()];
  const silent = open.flatMap(({ address, port, text, message }) =>
    message ? [] : [{ address, port, text }],
  );
  const answer = {
    events,
    held: open.flatMap(({ message }) => (message ? [{ address: message.address, line: message.line }] : [])),
    heard: [...heardByKey.values()].flat(),
    strays: [...strays.values(), ...silent],
  };
  if (!forget) return answer;
  for (const key of heardByKey.keys()) heardByKey.set(key, []);
  strays.clear();
  return answer;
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
