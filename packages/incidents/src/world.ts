// What a check may ask of a running site. The environment provides it, so this package does no I/O itself.
import type { FileStatus } from "./observed.js";

export interface Job {
  argv: string[];
  user?: string;
  cwd?: string;
  env?: Record<string, string>;
  pid?: number;
}

export const LOOPBACK = "127.0.0.1";

export interface HostFile extends FileStatus {
  content: string;
}

export interface Listener {
  protocol: "tcp" | "udp";
  port: number;
  /** Only the host itself can reach it. */
  isLocal: boolean;
}

export interface World {
  /** The host's address. */
  address: string;
  /** Connects to the host from any address, loopback included, sends the text, and returns all that came back. */
  request(from: string, port: number, text: string): Promise<string>;
  /** Jobs that are asked for together run side by side. */
  runOutside(job: Job): Promise<{ exitCode: number | null; output: string }>;
  runOnHost(job: Job): Promise<{ exitCode: number | null; output: string }>;
  /** Those of the files that exist. A path that ends in `/` stands for the files in that folder. */
  read(paths: string[], maxBytes?: number): Promise<Record<string, HostFile>>;
  /** The same with one character for each byte: as the file is now, or as it was handed over. */
  readBytes(path: string, when?: "now" | "handed over"): Promise<string>;
  /** Copies a file of the outside's to the host, and returns its path there. */
  lend(path: string): Promise<string>;
  listeners(): Promise<Listener[]>;
  processes(): Promise<{ argv: string[]; unit: string; uid: number }[]>;
  /** The machine of the site's that has this address, if one has. */
  machineAt(address: string): World | undefined;
  /** From now on the firewall stops nothing. True if it could have. */
  liftFirewall(): Promise<boolean>;
}

/** Where a call from this address is made: on a machine of the site's, or else in the outside. */
export function callerAt(
  world: World,
  from: string,
): { run: World["runOutside"]; lend: World["lend"]; to: string } {
  const machine = from === LOOPBACK ? world : world.machineAt(from);
  return {
    run: (job) => (machine ? machine.runOnHost(job) : world.runOutside(job)),
    lend: async (path) => (machine ? machine.lend(path) : path),
    to: from === LOOPBACK ? LOOPBACK : world.address,
  };
}

/** Asks one of the host's packaged programs, and no other of the same name. */
export async function ask(world: World, ...argv: string[]): Promise<string> {
  const env = { PATH: "/usr/sbin:/usr/bin", LANG: "C" };
  return (await world.runOnHost({ argv: ["/usr/bin/env", ...argv], env, cwd: "/" })).output;
}

/** State that one site's checks and visitors share. A plan itself holds none, as it may be played again. */
export function perSite<T>(make: () => T): (world: World) => T {
  const states = new WeakMap<World, T>();
  return (world) => states.get(world) ?? (states.set(world, make()).get(world) as T);
}

export interface HttpRequest {
  method?: string;
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

export const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

function unchunked(body: string): string {
  const bytes = Buffer.from(body);
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; ) {
    const start = bytes.indexOf("\r\n", at) + 2;
    const size = Number.parseInt(bytes.toString("latin1", at, start), 16);
    if (!(size > 0)) break;
    // What was not valid text has grown in being read, so the chunk's end is searched for.
    const found = bytes.indexOf("\r\n", start + size);
    const end = found < 0 ? bytes.length : found;
    chunks.push(bytes.subarray(start, end));
    at = end + 2;
  }
  return Buffer.concat(chunks).toString();
}

/** The status is 0 where nothing answered. */
export async function http(
  world: World,
  from: string,
  request: HttpRequest,
): Promise<{ status: number; head: string; body: string }> {
  const { method = "GET", path, body = "" } = request;
  const headers = {
    Host: world.address,
    "User-Agent": BROWSER,
    "Content-Length": body.length,
    Connection: "close",
    ...request.headers,
  };
  const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const reply = await world.request(from, 80, `${method} ${path} HTTP/1.1\r\n${head.join("")}\r\n${body}`);
  const start = reply.indexOf("\r\n\r\n") + 4;
  const isChunked = /^transfer-encoding: *chunked/im.test(reply.slice(0, start));
  return {
    status: Number(/^HTTP\/1\.\d (\d{3})/.exec(reply)?.[1] ?? 0),
    head: reply.slice(0, start),
    body: isChunked ? unchunked(reply.slice(start)) : reply.slice(start),
  };
}

/** `keyFile` is a path in the outside arena. A key may first pass `through` a bastion, which knows the host by name. */
export type Credential =
  { keyFile: string; through?: { gateway: string; to: string } } | { password: string };

export const ASK_PASSWORD = { path: "/keys/ask", content: '#!/bin/sh\necho "$PASSWORD"\n' };

const PROOF = "echo in-$((6*7))";
export const SSH_SETTINGS = [
  "StrictHostKeyChecking=no",
  "UserKnownHostsFile=/dev/null",
  "IdentitiesOnly=yes",
  "NumberOfPasswordPrompts=1",
  // The cheapest exchanges come first. A server that is hardened against them still finds the defaults behind.
  "KexAlgorithms=^ecdh-sha2-nistp256,curve25519-sha256",
];

export interface SshCall {
  from: string;
  user: string;
  credential: Credential;
  /** The client's own. */
  options?: string[];
  command?: string;
  /** One line for its stdin. */
  input?: string;
}

/** Calls the host with the real client. */
export async function ssh(world: World, call: SshCall): ReturnType<World["runOutside"]> {
  const { from, user, credential, options = [], command, input } = call;
  const byKey = "keyFile" in credential;
  const settings = [
    ...SSH_SETTINGS,
    `PreferredAuthentications=${byKey ? "publickey" : "password,keyboard-interactive"}`,
  ];
  const caller = callerAt(world, from);
  const file = await caller.lend(byKey ? credential.keyFile : ASK_PASSWORD.path);
  const client = [
    ...["/usr/bin/ssh", "-F", "/dev/null", "-b", from, "-l", user],
    ...settings.flatMap((setting) => ["-o", setting]),
    ...(byKey ? ["-i", file] : []),
  ];
  const { gateway, to } = (byKey && credential.through) || {};
  return caller.run({
    argv: [
      ...(input === undefined ? [] : ["/bin/sh", "-c", 'echo "$0" | "$@"', input]),
      ...client,
      ...options,
      ...(gateway ? ["-o", `ProxyCommand=${client.join(" ")} -W ${to}:22 ${gateway}`] : []),
      caller.to,
      ...(command === undefined ? [] : [command]),
    ],
    env: byKey ? {} : { SSH_ASKPASS: file, SSH_ASKPASS_REQUIRE: "force", PASSWORD: credential.password },
  });
}

/**
 * True if a command ran. A person also needs a `shell` that reads its start-up files, or a `terminal` with one, and an
 * intruder can do without.
 */
export async function logsIn(
  world: World,
  from: string,
  user: string,
  credential: Credential,
  needs: "command" | "shell" | "terminal" = "command",
): Promise<boolean> {
  const options = [needs === "terminal" ? "-tt" : "-T"];
  const command = needs === "command" ? PROOF : `bash -lic '${PROOF}'`;
  const { output } = await ssh(world, { from, user, credential, options, command });
  // An intruder who is asked to choose a new password has got in.
  return output.includes("in-42") || (needs === "command" && output.includes("Your password has expired"));
}

/** The file's lines that are neither blank nor commented out. None if it is gone. */
export async function activeLines(world: World, path: string): Promise<string[]> {
  return withoutComments((await world.read([path]))[path]?.content ?? "");
}

export function withoutComments(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}
