// The log of executed commands, as snoopy writes it.
import { type Logs, pidAt, syslogLine } from "../host/logs.js";
import type { Machine } from "../model/machine.js";
import type { Facts } from "../plan.js";

/** The shell does this itself, and executes nothing. */
const BUILT_IN = /^cd \S+$/;

export function commandLines(
  host: Machine,
  { happenings }: Logs,
  fromMs: number,
  { accounts }: Facts,
): { timeMs: number; text: string }[] {
  return happenings.executions
    .filter(({ timeMs, command }) => timeMs >= fromMs && !BUILT_IN.test(command))
    .map(({ timeMs, login, user, command, sinceMs, by }) => {
      const tty = by === "terminal" ? "/dev/pts/0" : "(none)";
      const who = `login:${login} sid:${pidAt(sinceMs) + 4} tty:${tty} uid:${user}(${accounts[user]?.uid ?? 0})`;
      const message = `[${who}]: ${by === "cron" ? "/bin/sh -c " : ""}${command.replaceAll("\n", " ")}`;
      return {
        timeMs,
        text: syslogLine(host.name, { timeMs, tag: "snoopy", pid: pidAt(timeMs) + 4, message }),
      };
    });
}
