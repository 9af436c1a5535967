// What the site's parts, and the techniques that need it, share.
import type { Period } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import type { Login } from "../mariadb/client.js";

export const CODE = "/usr/share/wordpress";
export const CONTENT_ROOT = "/var/lib/wordpress";
export const UPLOADS_URL = "/wp-content/uploads";
export const UPLOADS = CONTENT_ROOT + UPLOADS_URL;
export const PLUGINS = `${CONTENT_ROOT}/wp-content/plugins`;
export const SETTINGS_FILE = "/etc/wordpress/config-default.php";
export const WEB_ACCOUNT = { name: "www-data", uid: 33, home: "/var/www" };

export interface ApplicationPassword {
  name: string;
  uuid: string;
  password: string;
  hash: string;
  madeMs: number;
}

export interface User {
  id: number;
  login: string;
  role: "administrator" | "editor";
  email: string;
  password: string;
  registeredMs: number;
  /** Where the user logs in from. */
  from: string;
  applicationPasswords: ApplicationPassword[];
  /** The intruder has tampered with the account, so it is reasonable to give it a new password. */
  isSuspect?: boolean;
}

export interface Site {
  /** WordPress's own account in MariaDB. */
  database: Login;
  /** The first two are administrators. */
  users: User[];
  /** Each as WordPress names it: FOLDER/FILE.php. */
  activePlugins: string[];
  cron: Period;
  /** He has read the table of users, so it is reasonable to give them all new passwords. */
  hashesAreTaken: boolean;
}

export const siteOf = once((host): Site => {
  const random = host.chance("wordpress");
  return {
    database: { user: "wordpress", password: host.names.token(random, 20) },
    users: [],
    activePlugins: [],
    cron: { minutes: 60, offset: random.int(20, 59) },
    hashesAreTaken: false,
  };
});

export const hostNameOf = ({ name, organisation }: Machine): string => `${name}.${organisation.domain}`;

/** A command that runs PHP with WordPress loaded. The code must hold no single quote. */
export const wpEval = ({ checkout }: Machine, code: string): string =>
  `${checkout.root}/wp-eval.sh '${code}'`;
