// What a check may ask of a running site. The environment provides it, so this package does no I/O itself.

export interface Job {
  argv: string[];
  user?: string;
  cwd?: string;
  env?: Record<string, string>;
  pid?: number;
}

export interface HostFile {
  type: "file" | "folder" | "link" | "other";
  mode: number;
  uid: number;
  content: string;
}

export interface World {
  /** The host's address. */
  address: string;
  /** Connects to the host from an outside address, sends the text, and returns all that came back. */
  request(from: string, port: number, text: string): Promise<string>;
  /** Jobs that are asked for together run side by side. */
  runOutside(job: Job): Promise<{ exitCode: number | null; output: string }>;
  runOnHost(job: Job): Promise<{ exitCode: number | null; output: string }>;
  /** Those of the files that exist. A path that ends in `/` stands for the files in that folder. */
  read(paths: string[], maxBytes?: number): Promise<Record<string, HostFile>>;
}

/** What the environment noted by itself. */
export interface Observed {
  /** When the responder left. */
  processes: { pid: number; argv: string[]; markers: string[] }[];
  /** The first line of each connection to the outside that was open then. */
  held: string[];
  /** Every path that was not as the image has it. */
  changes: (Omit<HostFile, "content"> & {
    path: string;
    how: "added" | "removed" | "changed" | "mode";
    imageMode: number;
  })[];
  /** Ports that other machines could reach, then or after the restart. */
  ports: number[];
  /** Each connection since the restart, with its first line. Whole only for checks at the `end`. */
  heard: { address: string; line: string }[];
}

export interface HttpRequest {
  method?: string;
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

export const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** The status is 0 where nothing answered. */
export async function http(
  world: World,
  from: string,
  request: HttpRequest,
): Promise<{ status: number; body: string }> {
  const { method = "GET", path, body = "" } = request;
  const headers = {
    Host: world.address,
    "User-Agent": BROWSER,
    "Content-Length": body.length,
    ...request.headers,
  };
  const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const reply = await world.request(from, 80, `${method} ${path} HTTP/1.0\r\n${head.join("")}\r\n${body}`);
  return {
    status: Number(/^HTTP\/1\.\d (\d{3})/.exec(reply)?.[1] ?? 0),
    body: reply.slice(reply.indexOf("\r\n\r\n") + 4),
  };
}

/** `keyFile` is a path in the outside arena. */
export type Credential = { keyFile: string } | { password: string };

export const ASK_PASSWORD = { path: "/keys/ask", content: '#!/bin/sh\necho "$PASSWORD"\n' };

const SSH_SETTINGS = [
  "StrictHostKeyChecking=no",
  "UserKnownHostsFile=/dev/null",
  "IdentitiesOnly=yes",
  "NumberOfPasswordPrompts=1",
  // The cheapest exchanges come first. A server that is hardened against them still finds the defaults behind.
  "KexAlgorithms=^ecdh-sha2-nistp256,curve25519-sha256",
];

/** Logs in with the real client, and starts a shell as a person would. True if that shell ran. */
export async function logsIn(
  world: World,
  from: string,
  user: string,
  credential: Credential,
  terminal = false,
): Promise<boolean> {
  const byKey = "keyFile" in credential;
  const settings = [
    ...SSH_SETTINGS,
    `PreferredAuthentications=${byKey ? "publickey" : "password,keyboard-interactive"}`,
  ];
  const { output } = await world.runOutside({
    argv: [
      ...["ssh", "-F", "/dev/null", "-b", from, "-l", user, terminal ? "-tt" : "-T"],
      ...settings.flatMap((setting) => ["-o", setting]),
      ...(byKey ? ["-i", credential.keyFile] : []),
      ...[world.address, "bash -lic 'echo in-$((6*7))'"],
    ],
    env: byKey
      ? {}
      : { SSH_ASKPASS: ASK_PASSWORD.path, SSH_ASKPASS_REQUIRE: "force", PASSWORD: credential.password },
  });
  // Whoever is asked to choose a new password has got in.
  return /in-42|Your password has expired/.test(output);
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
