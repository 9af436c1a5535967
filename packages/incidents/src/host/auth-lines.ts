// The lines that sshd, sudo and the account tools write for one event, in the form that each writes them live.
import type { Account, Key } from "./accounts.js";
import { type Logs, PRIORITIES, pidAt } from "./logs.js";

const { notice } = PRIORITIES;
const SSH_PORT = 22;
/** About what a connection takes as far as the password. */
const HANDSHAKE_BYTES = 3900;
/** What a terminal or a copy moves in a second, on average. */
const BYTES_A_SECOND = 140;

export interface Caller {
  timeMs: number;
  from: string;
  fromPort: number;
}

export const CLIENT_PORTS = [33_000, 60_999] as const;

/** Returns what writes the end of the login. With no key, it is by password. */
export function logLogin(
  logs: Logs,
  caller: Caller,
  { name, uid }: Account,
  key: Key | undefined,
  hasTerminal: boolean,
): (endMs: number) => void {
  const { timeMs, from, fromPort } = caller;
  const peer = `${from} port ${fromPort}`;
  const how = key ? `publickey for ${name} from ${peer} ssh2: ED25519 ${key.fingerprint}` : undefined;
  logs.sshd(timeMs, `Accepted ${how ?? `password for ${name} from ${peer} ssh2`}`);
  logs.sshd(
    timeMs + 4,
    `pam_unix(sshd:session): session opened for user ${name}(uid=${uid}) by (uid=0)`,
    timeMs,
  );
  for (const delayMs of hasTerminal ? [8, 9] : [])
    logs.sshd(
      timeMs + delayMs,
      "lastlog_openseek: Couldn't stat /var/log/lastlog: No such file or directory",
      timeMs,
    );
  return (endMs) => {
    const child = { tag: "sshd-session", unit: "ssh.service", pid: pidAt(timeMs) + 3 };
    if (hasTerminal) logs.sshd(endMs - 9, "syslogin_perform_logout: logout() returned an error", timeMs);
    logs.syslog("auth", endMs - 5, child, `Received disconnect from ${peer}:11: disconnected by user`);
    logs.syslog("auth", endMs - 3, child, `Disconnected from user ${name} ${peer}`);
    logs.sshd(endMs, `pam_unix(sshd:session): session closed for user ${name}`, timeMs);
    const bytes = HANDSHAKE_BYTES + Math.floor(((endMs - timeMs) * BYTES_A_SECOND) / 1000);
    logs.call({ timeMs, from, fromPort, port: SSH_PORT, bytes });
  };
}

/** One connection that tries one wrong password. */
export function logWrongPassword(logs: Logs, caller: Caller, user: string, isKnown: boolean): void {
  const { timeMs, from, fromPort } = caller;
  const peer = `${from} port ${fromPort}`;
  const failure = `pam_unix(sshd:auth): authentication failure; logname= uid=0 euid=0 tty=ssh ruser= rhost=${from}`;
  if (isKnown) {
    const helper = { tag: "unix_chkpwd", unit: "ssh.service", pid: pidAt(timeMs) + 3, priority: notice };
    logs.syslog("auth", timeMs, helper, `password check failed for user (${user})`);
  } else {
    logs.sshd(timeMs, `Invalid user ${user} from ${peer}`);
    logs.sshd(timeMs + 4, "pam_unix(sshd:auth): check pass; user unknown", timeMs, notice);
  }
  logs.sshd(timeMs + 5, isKnown ? `${failure}  user=${user}` : failure, timeMs, notice);
  logs.sshd(
    timeMs + 6,
    `Failed password for ${isKnown ? "" : "invalid user "}${user} from ${peer} ssh2`,
    timeMs,
  );
  const closed = `Connection closed by ${isKnown ? "authenticating" : "invalid"} user ${user} ${peer} [preauth]`;
  logs.sshd(timeMs + 40 + (fromPort % 200), closed, timeMs);
  logs.call({ timeMs, from, fromPort, port: SSH_PORT, bytes: HANDSHAKE_BYTES + (fromPort % 7) * 16 });
}

/** A connection that says nothing, or speaks another protocol. */
export function logKnock(logs: Logs, { timeMs, from, fromPort }: Caller, speaks: boolean): void {
  const peer = `${from} port ${fromPort}`;
  logs.sshd(
    timeMs,
    speaks ? `banner exchange: Connection from ${peer}: invalid format` : `Connection closed by ${peer}`,
  );
  logs.call({ timeMs, from, fromPort, port: SSH_PORT, bytes: speaks ? 410 : 260 });
}

/** What sudo says as an account runs a command as root: at its start, twice, and at its end. */
export function sudoLines(
  { name, uid, home }: Omit<Account, "shell">,
  command: string,
  hasTerminal: boolean,
): [command: string, opened: string, closed: string] {
  return [
    `${name.padStart(8)} : ${hasTerminal ? "TTY=pts/0 ; " : ""}PWD=${home} ; USER=root ; COMMAND=${command}`,
    `pam_unix(sudo:session): session opened for user root(uid=0) by (uid=${uid})`,
    "pam_unix(sudo:session): session closed for user root",
  ];
}

/** Returns what writes the command's end. */
export function logSudo(
  logs: Logs,
  timeMs: number,
  account: Account,
  command: string,
  hasTerminal: boolean,
): (endMs: number) => void {
  const [ran, opened, closed] = sudoLines(account, command, hasTerminal);
  const source = { tag: "sudo", pid: pidAt(timeMs) };
  logs.syslog("auth", timeMs, { ...source, priority: notice }, ran);
  logs.syslog("auth", timeMs + 1, source, opened);
  return (endMs) => logs.syslog("auth", endMs, source, closed);
}

export function logNewPassword(logs: Logs, timeMs: number, tool: "passwd" | "chpasswd", name: string): void {
  const message = `pam_unix(${tool}:chauthtok): password changed for ${name}`;
  logs.syslog("auth", timeMs, { tag: tool, pid: pidAt(timeMs) + 2, priority: notice }, message);
}

/** What a command that root runs logs by itself. Most log nothing. */
export function logOwnLines(logs: Logs, timeMs: number, command: string): void {
  const [path = "", ...words] = command.split(" ");
  const tag = path.slice(path.lastIndexOf("/") + 1);
  const source = { tag, pid: pidAt(timeMs) + 2 };
  const after = (option: string): string | undefined => words[words.indexOf(option) + 1 || -1];
  const name = (tag === "su" ? after("-") : words.at(-1)) ?? "root";
  const withIds = (write: Parameters<Logs["later"]>[0]): void => logs.later(write, { accounts: [name] });
  if (tag === "passwd" && words.length === 1) logNewPassword(logs, timeMs + 3500, tag, name);
  if (tag === "useradd")
    withIds((later, { accounts: { [name]: added } }) => {
      if (!added) return;
      const { uid, gid, home, shell } = added;
      const user = `name=${name}, UID=${uid}, GID=${gid}, home=${home}, shell=${shell}, from=/dev/pts/1`;
      later.syslog("auth", timeMs + 12, source, `new group: name=${name}, GID=${gid}`);
      later.syslog("auth", timeMs + 17, source, `new user: ${user}`);
    });
  if (tag === "su")
    withIds((later, { accounts }) => {
      const session = "pam_unix(su-l:session): session";
      const user = `${name}(uid=${accounts[name]?.uid ?? 0})`;
      later.syslog("auth", timeMs + 6, { ...source, priority: notice }, `(to ${name}) root on pts/1`);
      later.syslog("auth", timeMs + 7, source, `${session} opened for user ${user} by (uid=0)`);
      later.syslog("auth", timeMs + 90, source, `${session} closed for user ${name}`);
    });
}
