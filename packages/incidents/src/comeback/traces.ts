// The intruder only proves that a way is open. His step from there to root is written to the running host's log.
import type { Access } from "../foothold.js";
import { sudoLines } from "../host/auth-lines.js";
import { JOURNAL } from "../host/logs.js";
import type { Intrusion } from "../intrusion.js";
import { LOOSE_SUDO_SHELL, loosenSudo } from "../life/routine.js";
import type { World } from "../world.js";

/** Enough to hold the lines of the login that he has just made. */
const TAIL_BYTES = 16 * 1024;
/** The first is a notice and the others are information, all of authpriv. */
const LOG_AS_SUDO = `printf '<85>%s\\n<86>%s\\n<86>%s\\n' "$@" | logger --prio-prefix -t sudo`;

/** Returns what to call once he is in, by this access and from this address. */
export function planEscalation(
  intrusion: Intrusion,
): (world: World, access: Access, from: string) => Promise<void> {
  const { host } = intrusion;
  const { serviceAccounts } = host;
  const service = serviceAccounts.find((name) => name === intrusion.account.name) ?? serviceAccounts.at(-1);
  if (service && intrusion.waysBack.some(({ via }) => via !== "ssh"))
    intrusion.key.artefacts.free.push(loosenSudo(host, service));

  return async (world, { via }, from) => {
    const files = await world.read([JOURNAL, "/etc/passwd"], -TAIL_BYTES);
    const logins = [...(files[JOURNAL]?.content ?? "").matchAll(/\tAccepted \S+ for (\S+) from (\S+) /g)];
    const name = via === "ssh" ? logins.findLast((login) => login[2] === from)?.[1] : service;
    const rows = (files["/etc/passwd"]?.content ?? "").split("\n").map((row) => row.split(":"));
    const [, , uid = "0", , , home = "/"] = rows.find((row) => row[0] === name) ?? [];
    if (!name || uid === "0") return;
    const command = name === service ? LOOSE_SUDO_SHELL : "/bin/bash";
    const lines = sudoLines({ name, uid: Number(uid), home }, command, false);
    await world.runOnHost({ argv: ["sh", "-c", LOG_AS_SUDO, "sh", ...lines] });
  };
}
