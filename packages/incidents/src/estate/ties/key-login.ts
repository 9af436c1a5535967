// A private key on one machine that opens an account on others.
import type { Account, Key } from "../../host/accounts.js";
import { nameOf, parentOf } from "../../host/files.js";
import type { Inquiry } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { keyRightId } from "../../rules/gains/ssh.js";
import type { Answer } from "../../survey.js";
import { ask, type World } from "../../world.js";

export interface KeyLogin {
  /** A noun phrase, such as "the deploy key". */
  what: string;
  client: Machine;
  /** Where the client keeps the key, and whose it is there. */
  path: string;
  owner: string;
  /** The script that names it, if one does. */
  script?: string;
  servers: Machine[];
  /** These two are set when it is installed. The account has the same name and home on every server. */
  key: Key;
  accounts: Map<Machine, Account>;
}

/** Prints the public half and one secret line of each private key among the files, and of any that the last names. */
const LIST_KEYS = `for file in "$0"/* /root/.ssh/* $(grep -os '/[^ "'"']*" "$1"); do
  grep -qs -m 1 '^-----BEGIN .*PRIVATE KEY' "$file" && public=$(ssh-keygen -y -P '' -f /dev/stdin <"$file") &&
    echo "$(echo "$public" | cut -d ' ' -f 2) $(tail -n 4 "$file" | head -n 1)"
done`;

export const accountOn = ({ accounts }: KeyLogin, server: Machine): Account =>
  accounts.get(server) as Account;

export const listOn = (login: KeyLogin, server: Machine): string =>
  `${accountOn(login, server).home}/.ssh/authorized_keys`;

/** A key that the client now holds may stand in for the old one. */
async function currentKeys(login: KeyLogin, host: Machine, { world, edits }: Inquiry): Promise<Answer> {
  const { what, client, path, script = "", key } = login;
  const mayBeNew = edits.some(({ gained }) => gained?.some((line) => /\bAAAA|PRIVATE KEY/.test(line)));
  const listed = mayBeNew
    ? await ask(world.machineAt(client.address) as World, "sh", "-c", LIST_KEYS, parentOf(path), script)
    : `${key.blob} ${key.privateText.split("\n").at(-5)}`;
  const keys = [...listed.matchAll(/^(AAAA\S+) (\S{40,})$/gm)];
  const { name = "" } = login.accounts.get(host) ?? {};
  return {
    excused: keys.map(([, blob = ""]) => keyRightId(name, blob)),
    secrets: keys.flatMap(([, blob = "", text = ""]) => (host.case.stolen.has(blob) ? [] : [{ text, what }])),
  };
}

export function installKeyLogin(
  login: KeyLogin,
  comment: string,
  accountFor: (server: Machine) => Account,
): void {
  const { client, path, owner, servers } = login;
  const { builtMs } = client.past;
  login.key = client.organisation.makeKey(client.chance(`key ${nameOf(path)} ${comment}`), comment);
  client.files.write(path, login.key.privateText, builtMs, { owner, mode: 0o600 });
  client.files.write(`${path}.pub`, `${login.key.line}\n`, builtMs, { owner });
  for (const server of servers) {
    login.accounts.set(server, accountFor(server));
    server.accounts.authorise(accountOn(login, server), login.key, builtMs);
  }
  for (const host of [client, ...servers])
    host.services.push({ units: [], rights: (inquiry) => currentKeys(login, host, inquiry) });
}

/** Whether the key that the client holds now opens the account. */
export async function opensNow(world: World, login: KeyLogin, server: Machine): Promise<boolean> {
  const { output } = await (world.machineAt(login.client.address) as World).runOnHost({
    user: login.owner,
    argv: [
      "/usr/bin/ssh",
      "-o",
      "BatchMode=yes",
      "-i",
      login.path,
      `${accountOn(login, server).name}@${server.name}`,
      "echo in-$((6*7))",
    ],
  });
  return output.includes("in-42");
}
