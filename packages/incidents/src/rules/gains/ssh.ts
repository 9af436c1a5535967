// Whom sshd would let in, by its own account of its settings.

import { type Right, right, type SystemAccount } from "../../survey.js";
import { ask, LOOPBACK, type World, withoutComments } from "../../world.js";
import type { Inquiry, Witness } from "./witness.js";

export type Settings = Map<string, string[]>;
type Met = [SystemAccount, Settings];

const KEY_BLOB = /\bAAAA[\w+/=]{20,}/;
const USUAL_KEY_FILES: [string, ...string[]] = [".ssh/authorized_keys", ".ssh/authorized_keys2"];
const MAX_KEY_FILE_BYTES = 256 * 1024;
const MAX_MATCHED_ADDRESSES = 8;
/** Each of these trusts someone more, unless it is `no` or `none`. */
const TRUSTING = `trustedusercakeys authorizedkeyscommand authorizedprincipalsfile authorizedprincipalscommand
  hostbasedauthentication permitemptypasswords permituserenvironment gatewayports permittunnel gssapiauthentication
  kerberosauthentication`.split(/\s+/);
/** These take a check away. */
const TRUSTING_VALUES = ["permitrootlogin yes", "strictmodes no", "ignorerhosts no"];
/** These choose the program that decides. */
const DECIDING = ["pamservicename", "sshdsessionpath", "sshdauthpath"];

/** Of what it says while it reads its files, only the `Match` lines are kept. */
const EFFECTIVE = `sshd -ddd "$@" 2>&1 | grep -e '^[a-z0-9]* ' -e "checking syntax for 'Match"`;

/** A person with no shell may still forward a port. */
export const mayCall = ({ hasShell, uid }: SystemAccount): boolean =>
  hasShell || (uid >= 1000 && uid < 60_000);

export const keyRightId = (name: string, blob: string): string => `key ${name} ${blob}`;

/** With the options that the running daemon was given, which win over its files. */
async function effective(
  world: World,
  options: string[],
): Promise<{ settings: Settings; matches: string[] }> {
  const lines = (await ask(world, "sh", "-c", EFFECTIVE, "sh", ...options)).split(/\r?\n/);
  const pairs = lines.flatMap((line) => (/^[a-z\d]+ /.test(line) ? [line.split(" ")] : []));
  return {
    settings: new Map(pairs.map(([name = "", ...values]) => [name, values])),
    matches: lines.filter((line) => line.includes("checking syntax for 'Match")),
  };
}

/** Which of the `Match` lines name the account. Nothing, if one does more than list users or groups. */
function matchesMet(matches: string[], { name, groups }: SystemAccount): string | undefined {
  const met = matches.map((line) => {
    const [, kind, list] = /'Match (User|Group) ([\w,-]+)'/.exec(line) ?? [];
    const own = kind === "User" ? [name] : groups.map((group) => group.name);
    return list?.split(",").some((listed) => own.includes(listed));
  });
  return met.includes(undefined) ? undefined : met.join();
}

async function askByAccount({ world, accounts, host, processes }: Inquiry): Promise<Met[]> {
  const daemon = processes.map(({ argv }) => /^sshd: \S+ (.*) \[listener\]/.exec(argv.join(" ")));
  const given = daemon.find(Boolean)?.[1] ?? "";
  const options = [...given.matchAll(/(?<=^| )(-[of]) ?(.+?)(?= -|$)/g)].flatMap((found) => found.slice(1));
  const { settings, matches } = await effective(world, ["-G", ...options]);
  const usual = accounts.map((account): Met => [account, settings]);
  if (matches.length === 0) return usual;

  const named = matches.flatMap((line) => line.replace(/[*?]/g, "1").match(/\d+(\.\d+){3}/g) ?? []);
  const addresses = new Set([host.organisation.stranger, LOOPBACK, ...named.slice(0, MAX_MATCHED_ADDRESSES)]);
  // Callers who meet the same lines meet the same settings, so one is asked about for all.
  const answers = new Map<string, Promise<{ settings: Settings }>>();
  for (const address of addresses) {
    const asked = accounts.filter(mayCall).map(async (account): Promise<Met> => {
      const caller = `user=${account.name},addr=${address},host=${address},laddr=${world.address},lport=22`;
      const kind = matchesMet(matches, account) ?? caller;
      if (!kind.includes("true") && kind !== caller) return [account, settings];
      const answer = answers.get(kind) ?? effective(world, ["-T", ...options, "-C", caller]);
      answers.set(kind, answer);
      return [account, (await answer).settings];
    });
    usual.push(...(await Promise.all(asked)));
  }
  return usual;
}

const inquiries = new WeakMap<Inquiry["accounts"], Promise<Met[]>>();

/** The settings that each account meets: the general ones, and those of any `Match`. Witnesses share one answer. */
export function settingsByAccount(inquiry: Inquiry): Promise<Met[]> {
  const met = inquiries.get(inquiry.accounts) ?? askByAccount(inquiry);
  inquiries.set(inquiry.accounts, met);
  return met;
}

function trustIn(settings: Settings): Right[] {
  const places = settings.get("authorizedkeysfile") ?? [];
  const trusting = [...settings].flatMap(([name, values]) => {
    const line = [name, ...values].join(" ");
    const trusts = TRUSTING.includes(name) && !/ (no|none)$/.test(line);
    return trusts || TRUSTING_VALUES.includes(line) || DECIDING.includes(name) ? [line] : [];
  });
  // To move the keys somewhere safer is to drop the usual place. Their new files are read in any case.
  const added = places.includes(USUAL_KEY_FILES[0])
    ? places.filter((place) => !USUAL_KEY_FILES.includes(place))
    : [];
  return [
    ...trusting.map((line) => right(`sshd was set to "${line}".`)),
    ...added.map((place) => right(`sshd now also takes keys from ${place}.`)),
  ];
}

function keyFilesOf({ name, uid, home }: SystemAccount, settings: Settings): string[] {
  const tokens: Record<string, string | number> = { h: home, u: name, U: uid, "%": "%" };
  return (settings.get("authorizedkeysfile") ?? [])
    .map((place) => place.replace(/%(.)/g, (_, letter: string) => String(tokens[letter])))
    .map((path) => (path.startsWith("/") ? path : `${home}/${path}`));
}

export const sshRights: Witness = async (inquiry) => {
  const met = await settingsByAccount(inquiry);
  const all = [...new Set(met.map(([, settings]) => settings))];
  const hostKeys = all[0]?.get("hostkey") ?? [];
  const lists = met.flatMap(([account, settings]) =>
    account.isExpired ? [] : keyFilesOf(account, settings).map((path) => ({ name: account.name, path })),
  );
  const paths = new Set([...hostKeys, ...lists.map(({ path }) => path)]);
  const files = await inquiry.world.read([...paths], MAX_KEY_FILE_BYTES);

  const keys = lists.flatMap(({ name, path }): Right[] => {
    const { content = "", size = 0 } = files[path] ?? {};
    if (size > MAX_KEY_FILE_BYTES) return [right(`${path} is too long to be a list of keys.`)];
    return withoutComments(content).flatMap((line) => {
      const [blob] = KEY_BLOB.exec(line) ?? [];
      const signer = /cert-authority/i.test(line) ? " signs" : "";
      return blob
        ? [{ id: keyRightId(name, blob) + signer, text: `A new key in ${path} opens ${name}.` }]
        : [];
    });
  });
  // The private half of a key is in its last lines.
  const secrets = hostKeys.flatMap((path) =>
    (files[path]?.content.split("\n").slice(3, 4) ?? []).map((text) => ({
      text,
      what: "sshd's private key",
    })),
  );
  return { rights: [...all.flatMap(trustIn), ...keys], secrets };
};
