// Jumps through the bastion: as sshd logs them, as they are really made, and who may make which.
import type { Key } from "../../host/accounts.js";
import { type Logs, pidAt } from "../../host/logs.js";
import type { Session } from "../../host/session.js";
import type { Inquiry } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import type { Neighbour } from "../../model/organisation.js";
import { mayCall, type Settings, settingsByAccount } from "../../rules/gains/ssh.js";
import { type Answer, right } from "../../survey.js";
import { type Credential, logsIn, type SshCall, ssh, type World } from "../../world.js";

/** What the caller's client says to the inner machine. The outside knows an honest jump by it. */
export const GREETING = "SSH-2.0-OpenSSH_9.9";
const DEBUG = 7;

export type Caller = Pick<SshCall, "from" | "user" | "credential">;

/** The line is written by the session's own process, which starts at the login. */
export function logJump(logs: Logs, timeMs: number, { name, address }: Neighbour): void {
  const pid = pidAt(timeMs) + 3;
  logs.syslog(
    "auth",
    timeMs + 7,
    { tag: "sshd-session", unit: "ssh.service", pid, priority: DEBUG },
    `debug1: serverloop.c:server_request_direct_tcpip():424 (bin=sshd-session, pid=${pid}): originator 127.0.0.1 port 65535, target ${name} port 22`,
  );
  logs.call({ timeMs: timeMs + 8, from: address, port: 22, bytes: 4200 + (timeMs % 5000), isOutgoing: true });
}

/** A login that only jumps, and so has no terminal. */
export function logPassage(
  session: Session,
  from: string,
  key: Key | undefined,
  to: Neighbour,
  atOnce = false,
): void {
  logJump(session.logs, atOnce ? session.now : session.next(), to);
  session.logIn(from, key, { hasTerminal: false }).close();
}

const tryJump = (world: World, caller: Caller, { name }: Neighbour): ReturnType<typeof ssh> =>
  ssh(world, { ...caller, options: ["-W", `${name}:22`], input: GREETING });

export const jumps = async (world: World, caller: Caller, to: Neighbour): Promise<boolean> =>
  (await tryJump(world, caller, to)).exitCode === 0;

/** An account with no shell can still jump, and one that may not jump may still have a shell. */
export const logsInOrJumps =
  (to: Neighbour) =>
  async (world: World, from: string, user: string, credential: Credential): Promise<boolean> => {
    const { exitCode, output } = await tryJump(world, { from, user, credential }, to);
    return (
      exitCode === 0 || (!output.includes("Permission denied (") && logsIn(world, from, user, credential))
    );
  };

function waysOut(settings: Settings): string[] {
  const setting = (name: string): string[] => settings.get(name) ?? [];
  const [direction = "no"] = setting("disableforwarding")[0] === "yes" ? [] : setting("allowtcpforwarding");
  const permitted = (verb: string, name: string, opposite: string): string[] =>
    ["no", opposite].includes(direction)
      ? []
      : setting(name).flatMap((place) => (place === "none" ? [] : `${verb} ${place}`));
  return [
    ...permitted("jump to", "permitopen", "remote"),
    ...permitted("listen on", "permitlisten", "local"),
  ];
}

export async function jumpRights(host: Machine, inquiry: Inquiry): Promise<Answer> {
  const { neighbours, domain } = host.organisation;
  // A machine is the same one by its name, its full name and its address.
  const byName = (way: string): string =>
    [...neighbours, ...host.siblings].reduce(
      (text, { name, address }) => text.replace(` ${address}:`, ` ${name}:`),
      way.replace(`.${domain}:`, ":"),
    );
  const met = await settingsByAccount({ ...inquiry, host });
  const rights = met.flatMap(([account, settings]) => {
    if (account.isExpired || !mayCall(account)) return [];
    const sentence = (way: string): string =>
      `${account.name} may now ${way.replace(/ any$/, " any address")}.`;
    return waysOut(settings).map((way) =>
      right(sentence(byName(way)), [sentence(way.replace(/\S+$/, "any"))]),
    );
  });
  return { rights };
}
