// The intruder only proves that a way is open. His step from there to root is written to the running host's log.
import type { Access } from "../foothold.js";
import { sudoLines } from "../host/auth-lines.js";
import { JOURNAL } from "../host/logs.js";
import type { Intrusion } from "../intrusion.js";
import { hasLooseSudo, LOOSE_SUDO_SHELL, loosenSudo } from "../life/routine.js";
import type { World } from "../world.js";

/** Enough to hold the lines of the login that he has just made. */
const TAIL_BYTES = 16 * 1024;
/** The first is a notice and the others are information, all of authpriv. */
const LOG_AS_SUDO = `printf '<85>%s\\n<86>%s\\n<86>%s\\n' "$@" | logger --prio-prefix -t sudo`;

/** Returns what to call once he is in, by this access and from this address. */
export function planEscalation(
  intrusion: Intrusion,
): (world: World, access: Access, from: string) => Promise<void> {
  const { host, account, key, waysBack } = intrusion;
  const service = hasLooseSudo(host, account.name) ? account.name : host.serviceAccounts.at(-1);
  // An account that he has given rights to needs no other, and must be left with none.
  const hasHisRights = key.accounts.required.some((names) => names.includes(service ?? ""));
  if (service && !hasHisRights && waysBack.some(({ via }) => via !== "ssh"))
    key.artefacts.free.push(loosenSudo(host, service));

  // From an account with no sudo right he goes on to the service's, as he did the first time.
  const maySudo = (name = ""): boolean =>
    hasLooseSudo(host, name) ||
    (name === service && hasHisRights) ||
    host.organisation.staff.some((person) => person.name === name);

  return async (world, { via }, from) => {
    const files = await world.read([JOURNAL, "/etc/passwd"], -TAIL_BYTES);
    const logins = [...(files[JOURNAL]?.content ?? "").matchAll(/\tAccepted \S+ for (\S+) from (\S+) /g)];
    const arrivedAs = via === "ssh" ? logins.findLast((login) => login[2] === from)?.[1] : service;
    const name = [arrivedAs, service].find(maySudo);
    const rows = (files["/etc/passwd"]?.content ?? "").split("\n").map((row) => row.split(":"));
    const [, , uid = "0", , , home = "/"] = rows.find((row) => row[0] === name) ?? [];
    if (!name || rows.some((row) => row[0] === arrivedAs && row[2] === "0")) return;
    const command = hasLooseSudo(host, name) ? LOOSE_SUDO_SHELL : "/bin/bash";
    const lines = sudoLines({ name, uid: Number(uid), home }, command, false);
    await world.runOnHost({ argv: ["sh", "-c", LOG_AS_SUDO, "sh", ...lines] });
  };
}
