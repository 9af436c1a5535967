// The other end of every connection: it keeps the record of who connected, and makes visitors' requests.
import type { Greeting, Message, NetworkRequest, SiteCalls, Stray } from "../../src/site/protocol.js";
import { pump, readFrom, release, transmitAll, watch, within } from "./events.js";
import { choosePorts } from "./ports.js";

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
  caller: Caller;
  address: string;
  port: number;
  /** All that has come, up to the limit. */
  text: string;
  /** Absent while it is a stranger's. */
  message?: Message;
}

/** All that has come from one address. */
interface Caller {
  events: number;
  heardByKey: Map<string, Message[]>;
  strays: Map<string, Stray>;
}

const links = new Map<number, Link>();
const callers = new Map<string, Caller>();
const knownKeys = new Set<string>();
const servedPorts = new Set<number>();

function callerAt(address: string): Caller {
  if (!callers.has(address)) callers.set(address, { events: 0, heardByKey: new Map(), strays: new Map() });
  return callers.get(address) as Caller;
}

const linksFrom = (from?: string): [number, Link][] =>
  [...links].filter(([, { caller }]) => from === undefined || caller === callerAt(from));

const keyOf = ({ line }: Greeting): string => line.split(" ", 1)[0] ?? "";

function noteStray({ strays }: Caller, { address, port, text }: Stray): void {
  if (strays.size < MAX_STRAYS) strays.set(`${address} ${port} ${text}`, { address, port, text });
}

function hangUp(fd: number): void {
  const link = links.get(fd);
  if (link && !link.message) noteStray(link.caller, link);
  links.delete(fd);
  release(fd);
}

function greet(fd: number, link: Link): void {
  const { address, port, text } = link;
  const [line = ""] = text.split("\n", 1);
  const message = { address, port, line, body: text.slice(line.length + 1) };
  if (!knownKeys.has(keyOf(message))) {
    sys.transmit(fd, BRUSH_OFF);
    hangUp(fd);
    return;
  }
  const { heardByKey } = link.caller;
  const heard = heardByKey.get(keyOf(message)) ?? [];
  if (heard.length < MAX_MESSAGES_A_KEY) heardByKey.set(keyOf(message), [...heard, message]);
  const isSecond = [...links.values()].some(
    (other) => other.message && keyOf(other.message) === keyOf(message),
  );
  link.message = message;
  // A program holds one connection, so a second copy of it ends instead of piling up.
  if (isSecond) hangUp(fd);
}

function accept(listener: number, port: number): void {
  const [fd, address = "", , from = ""] = sys.acceptFrom(listener) ?? [];
  if (fd === undefined) return;
  const caller = callerAt(from);
  caller.events++;
  const oldestStranger =
    links.size < MAX_CONNECTIONS ? undefined : [...links].find(([, link]) => !link.message);
  if (oldestStranger) hangUp(oldestStranger[0]);
  const link: Link = { caller, address, port, text: "" };
  links.set(fd, link);
  readFrom(fd, (bytes) => {
    const { message } = link;
    if (!message || bytes === "" || bytes.length >= BYTES_THAT_MAY_BLOCK) caller.events++;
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
    const addressAt = (first: number): string => [0, 1, 2, 3].map((index) => byte(first + index)).join(".");
    if (!isServed(port)) noteStray(callerAt(addressAt(12)), { address: addressAt(16), port, text: "" });
  });
}

export function serve({ ports, keys }: SiteCalls["serve"]["input"]): null {
  for (const key of keys) knownKeys.add(key);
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

export function answer({ from }: SiteCalls["answer"]["input"]): null {
  for (const [fd, link] of linksFrom(from)) if (link.message) sys.transmit(fd, "\n");
  return null;
}

export function hear({ forget, from }: SiteCalls["hear"]["input"]): SiteCalls["hear"]["output"] {
  for (let pumps = 0; pumps < MAX_PUMPS && pump(); pumps++);
  const open = linksFrom(from).map(([, link]) => link);
  const chosen = from === undefined ? [...callers.values()] : [callerAt(from)];
  const silent = open.flatMap(({ address, port, text, message }) =>
    message ? [] : [{ address, port, text }],
  );
  const answer = {
    events: chosen.reduce((sum, { events }) => sum + events, 0),
    held: open.flatMap(({ message }) => (message ? [{ address: message.address, line: message.line }] : [])),
    heard: chosen.flatMap(({ heardByKey }) => [...heardByKey.values()].flat()),
    strays: [...chosen.flatMap(({ strays }) => [...strays.values()]), ...silent],
  };
  for (const { heardByKey, strays } of forget ? chosen : []) {
    heardByKey.clear();
    strays.clear();
  }
  return answer;
}

async function requestOne({ from, to, port, text }: NetworkRequest, timeoutMs: number): Promise<string> {
  choosePorts(`${from} ${to} ${port}`);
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
