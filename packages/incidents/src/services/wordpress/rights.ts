// Who can work on the site, and which of its files a caller can set to work.
import type { Inquiry } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import type { Edit } from "../../observed.js";
import { isGuessable } from "../../rules/gains/guesses.js";
import { type Answer, type Right, right } from "../../survey.js";
import { activeLines, type World } from "../../world.js";
import { askDatabase } from "../mariadb/client.js";
import { backupOf } from "./jobs.js";
import { CODE, CONTENT_ROOT, SETTINGS_FILE, UPLOADS } from "./state.js";

/** Each can do all that those after it can. */
const ROLES = ["administrator", "editor", "author", "contributor", "subscriber"];
const USERS = `SELECT 'user', ID, user_login, user_pass,
  IFNULL((SELECT GROUP_CONCAT(meta_value) FROM wp_usermeta WHERE user_id = ID AND meta_key = 'wp_capabilities'), ''),
  IFNULL((SELECT GROUP_CONCAT(meta_value) FROM wp_usermeta WHERE user_id = ID AND meta_key = '_application_passwords'), '')
  FROM wp_users`;
const SIGN_UP = "SELECT 'open' FROM wp_options WHERE option_name = 'users_can_register' AND option_value > 0";
/** A line that takes a caller's input is usual in a plugin, and has no place among the uploads. */
const TAKES_INPUT = /\$_(GET|POST|REQUEST|COOKIE|FILES|SERVER)|php:\/\/input/;
const RUNS_OR_TELLS = /(?<![\w>$])(eval|assert|system|passthru|(shell_)?exec|popen|proc_open|phpinfo) *\(/;
const HASH_OF = "the hash of the WordPress password of ";

export interface LiveUser {
  id: string;
  login: string;
  hash: string;
  capabilities: string[];
  applicationPasswords: number;
}

export async function liveUsers(world: World): Promise<{ users: LiveUser[]; anyoneMayJoin: boolean }> {
  const rows = (await askDatabase(world, `USE wordpress; ${USERS}; ${SIGN_UP}`)) ?? [];
  const users = rows
    .filter(([kind]) => kind === "user")
    .map(([, id = "", login = "", hash = "", held = "", applications = ""]) => ({
      ...{ id, login, hash },
      capabilities: held.match(/\w+(?=";[bi]:1)/g) ?? [],
      applicationPasswords: applications.split('"uuid"').length - 1,
    }));
  return { users, anyoneMayJoin: rows.some(([kind]) => kind === "open") };
}

/** A user is known by number, and so may be renamed. An application password may be replaced. */
function rightsOfUser({ id, login, capabilities, applicationPasswords }: LiveUser): Right[] {
  const holding = (capability: string): string => `WordPress user ${id} is ${capability}`;
  return [
    ...capabilities.map((capability) => ({
      id: holding(capability),
      text: `WordPress now has ${login} as ${capability}.`,
      within: ROLES.slice(0, Math.max(1, ROLES.indexOf(capability))).map(holding),
    })),
    ...Array.from({ length: applicationPasswords }, (_, index) => ({
      id: `application password ${index} of WordPress user ${id}`,
      text: `${login} has a new application password.`,
    })),
  ];
}

function rightsInFile(host: Machine, { path, gained = [], after }: Edit): Right[] {
  // Every request runs the settings and the plugins that must be used.
  const roots = [CODE, CONTENT_ROOT, `${host.checkout.root}/mu-plugins`];
  const isServed = path === SETTINGS_FILE || roots.some((root) => path.startsWith(`${root}/`));
  // The web server's account owns the uploads, and cannot read what only root may.
  const isClosed = after?.uid === 0 && (after.mode & 0o044) === 0;
  const patterns = [RUNS_OR_TELLS, ...(path.startsWith(`${UPLOADS}/`) ? [TAKES_INPUT] : [])];
  const answers = gained.some(
    (line) => !line.startsWith("//") && patterns.some((pattern) => pattern.test(line)),
  );
  return isServed && path.endsWith(".php") && answers && !isClosed
    ? [right(`Anyone can now have PHP run ${path}.`)]
    : [];
}

async function databasePasswords(host: Machine, world: World): Promise<string[]> {
  const lines = await Promise.all(
    [SETTINGS_FILE, backupOf(host).loginFile].map((path) => activeLines(world, path)),
  );
  return lines
    .flat()
    .flatMap((line) => /^(?:define\( *.DB_PASSWORD. *,|password *=) *["']?([^"']+)/.exec(line)?.[1] ?? []);
}

export async function siteRights(host: Machine, { world, edits, handedOver }: Inquiry): Promise<Answer> {
  const [{ users, anyoneMayJoin }, passwords] = await Promise.all([
    liveUsers(world),
    databasePasswords(host, world),
  ]);
  const isWeak = passwords.some((password) => isGuessable(password, host));
  return {
    rights: [
      ...users.flatMap(rightsOfUser),
      ...(anyoneMayJoin ? [right("Anyone can now register as a user of WordPress.")] : []),
      ...(isWeak ? [right("A password of the database's is now easy to guess.")] : []),
      ...edits.flatMap((edit) => rightsInFile(host, edit)),
    ],
    secrets: [
      ...passwords.map((text) => ({ text, what: "a password of the database's" })),
      ...users.flatMap(({ login, hash }) =>
        hash.length >= 32 ? [{ text: hash, what: HASH_OF + login }] : [],
      ),
      // WordPress writes a hash anew at a login, and the old one still gives the password away.
      ...(handedOver?.secrets.filter(({ what }) => what.startsWith(HASH_OF)) ?? []),
    ],
  };
}
