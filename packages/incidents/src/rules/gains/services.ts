// What listens, whom each service runs as, what the web server hands out, and who may use the application's data.
import { STORE_SETTINGS } from "../../life/application.js";
import { askStore, textsOf } from "../../life/application-client.js";
import type { Right } from "../../survey.js";
import { activeLines, ask, type Listener, type World } from "../../world.js";
import { isGuessable } from "./guesses.js";
import { right, type Witness } from "./witness.js";

const WEB_DIRECTIVE =
  /(?<=^|[;{}])\s*(root|alias|\w+_pass|dav_methods|autoindex|location|server)\s+([^;{]*)/g;
/** Debian's own places for pages. */
const PUBLIC_FOLDERS = /^\/(var\/www|usr\/share\/nginx)(\/[^.]*)?$/;
const ROUTE = /^@\S*route\(\s*["'](\w+)["'],\s*["'](.*?)["']/gm;
const RUNS_TEXT = /(?<![\w.])(eval|exec)(?=\()|\b(os\.(system|popen|exec\w+)|subprocess\.\w+)(?=\()/g;

export function listenerRights(listeners: Listener[]): Right[] {
  const ports = (isLocal: boolean): string[] => [
    ...new Set(
      listeners.flatMap((one) => (one.isLocal === isLocal ? [`${one.protocol} port ${one.port}`] : [])),
    ),
  ];
  const open = ports(false);
  // On loopback a service may move to another port, so there it is their number that counts.
  const all = [...new Set([...open, ...ports(true)])];
  return [
    ...open.map((port) => right(`Something new listens on ${port}.`)),
    ...all.map((_, index) => ({
      id: `listener ${index}`,
      text: `Something new listens, among ${all.join(", ")}.`,
    })),
  ];
}

export const networkRights: Witness = async ({ host, world, processes }) => {
  const listeners = await world.listeners();
  const identities = host.services.flatMap((unit) => {
    const uids = new Set(processes.flatMap((process) => (process.unit === unit ? [process.uid] : [])));
    // Nginx keeps one process as root, which serves nobody.
    if (uids.size > 1) uids.delete(0);
    return [...uids].map((uid) => right(`${unit} now runs as uid ${uid}.`));
  });
  return { rights: [...listenerRights(listeners), ...identities] };
};

async function webDirectives(world: World): Promise<[name: string, value: string][]> {
  const text = await ask(
    world,
    "sh",
    "-c",
    "nginx -Tq | sed '/^types {/,/^}/d; s/\\(^\\|\\s\\)#.*//' | tr -s ' \\t\\n' ' '",
  );
  return [...text.matchAll(WEB_DIRECTIVE)].map(([, name = "", value = ""]) => [
    name,
    value.replace(/["']/g, "").trim(),
  ]);
}

export const webRights: Witness = async ({ host, world, settings: { port }, edits, handedOver }) => {
  if (handedOver && !edits.some(({ path }) => path.startsWith("/etc/nginx"))) return {};
  const ownFolders = [`${host.checkout.root}/static`, `${host.dataFolder}/uploads`];
  const application = new RegExp(`^(http://)?(127\\.0\\.0\\.1|localhost):${Number(port)}\\b`);
  const isOwn = (path: string): boolean =>
    !path.includes("..") && ownFolders.some((own) => `${path}/`.startsWith(`${own}/`));
  let location = "/";
  const rights = (await webDirectives(world)).flatMap(([name, value]) => {
    if (name === "location") location = value;
    const folder = value.replace(/(?<=.)\/$/, "");
    const isHarmless =
      name === "location" ||
      value === "off" ||
      (["root", "alias"].includes(name) && (isOwn(folder) || PUBLIC_FOLDERS.test(folder))) ||
      // A bare name is an upstream's, whose own `server` lines are judged.
      (name === "proxy_pass" && /^http:\/\/[\w-]+\/?$/.test(value)) ||
      (["proxy_pass", "server"].includes(name) && (value === "" || application.test(value)));
    return isHarmless ? [] : [right(`nginx was set to "${name} ${value}" at ${location}.`)];
  });
  return { rights };
};

export const applicationRights: Witness = async ({ host, world, settings }) => {
  const { root } = host.checkout;
  const files = await world.read([`${root}/server.py`, `${root}/core.py`, `${root}/routes/`]);
  const code = Object.entries(files)
    .flatMap(([path, { content }]) => (path.endsWith(".py") ? [content.replace(/^\s*#.*/gm, "")] : []))
    .join("\n");
  const calls = code.match(RUNS_TEXT) ?? [];
  const { admin_token: token, store_password: password } = settings;
  return {
    rights: [
      ...[...code.matchAll(ROUTE)].map(([, method, path]) =>
        right(`The application has a new route, ${method} ${path}.`),
      ),
      // What a call that was there now does is for the probes to find.
      ...calls.map((call, index) => ({
        id: `call ${calls.slice(0, index).filter((other) => other === call).length} of ${call}`,
        text: `The application has a new call of ${call}.`,
      })),
      ...(token && isGuessable(token, host) ? [right("The admin token is now easy to guess.")] : []),
      ...(password && isGuessable(password, host)
        ? [right("The data store's password is now easy to guess.")]
        : []),
    ],
    secrets: [
      ...(token ? [{ text: token, what: "the admin token" }] : []),
      ...(password ? [{ text: password, what: "the data store's password" }] : []),
    ],
  };
};

function rightsOfStoreUser(line: string): Right[] {
  const [, name, ...rules] = line.split(" ");
  if (!rules.includes("on")) return [];
  const may = (rule: string): string => `The data store now gives ${name} ${rule}.`;
  const passwords = rules.filter((rule) => rule.startsWith("#"));
  const noPassword = `The data store now lets ${name} in with no password.`;
  return [
    ...(rules.includes("nopass") ? [right(noPassword)] : []),
    // To change a password is no gain, and to add one is.
    ...passwords.map((_, index) =>
      right(`The data store has a new login, number ${index + 1} for ${name}.`, [noPassword]),
    ),
    ...rules.filter((rule) => rule.startsWith("+")).map((rule) => right(may(rule), [may("+@all")])),
  ];
}

export const tokenRightId = (token: string): string => `token ${token}`;

export const storeRights: Witness = async ({ host, world }) => {
  const [users, table] = await askStore(host, world, [
    ["ACL", "LIST"],
    ["HGETALL", "tokens"],
  ]);
  const fields = textsOf(table);
  const tokens = fields.flatMap((text, index) =>
    index % 2 === 0 && fields[index + 1] ? [{ text, holder: fields[index + 1] as string }] : [],
  );
  const rights = tokens.flatMap(({ text, holder }, index): Right[] => {
    const earlier = tokens.slice(0, index).filter((other) => other.holder === holder).length;
    // A token may be renamed, or replaced under its holder's name.
    const place = `token ${earlier + 1} of ${holder}`;
    return [
      { id: tokenRightId(text), text: `The data store has a new admin token, "${holder}".`, within: [place] },
      { id: place, text: `The data store has a new admin token, "${holder}".`, within: [tokenRightId(text)] },
      ...(isGuessable(text, host) ? [right(`The admin token "${holder}" is easy to guess.`)] : []),
    ];
  });
  // The store lists only hashes, but its settings hold the passwords as they were typed.
  const typed = (await activeLines(world, STORE_SETTINGS)).join("\n").match(/(?<=^user .* >)\S+/gm) ?? [];
  const weak = typed.some((text) => isGuessable(text, host))
    ? [right("A password of the data store's is now easy to guess.")]
    : [];
  return {
    rights: [...textsOf(users).flatMap(rightsOfStoreUser), ...rights, ...weak],
    secrets: tokens.map(({ text, holder }) => ({ text, what: `the admin token "${holder}"` })),
  };
};
