import { combinedLine } from "../host/logs.js";
import type { Door, Inquiry } from "../model/installed.js";
import type { Machine } from "../model/machine.js";
import { defineService } from "../model/service.js";
import { type Answer, type Right, right } from "../survey.js";
import { ask, http, LOOPBACK, type World } from "../world.js";
import { requestsIn, webSiteOf } from "./web.js";

const UNIT = "nginx.service";
const ACCESS_LOG = "/var/log/nginx/access.log";
const DIRECTIVE = /(?<=^|[;{}])\s*(root|alias|\w+_pass|dav_methods|autoindex|location|server)\s+([^;{]*)/g;
/** Debian's own places for pages. */
const PUBLIC_FOLDERS = /^\/(var\/www|usr\/share\/(nginx|wordpress))(\/[^.]*)?$/;
const DUMP = "nginx -Tq | sed '/^types {/,/^}/d; s/\\(^\\|\\s\\)#.*//' | tr -s ' \\t\\n' ' '";

const LIFT = "grep -rl deny /etc/nginx | xargs -r sed -i -E 's/\\bdeny +[^;]+;//g'; systemctl restart nginx";

/** For a role that serves only files. */
const DOOR: Door = {
  via: "web",
  filterFiles: /^\/etc\/(nginx|systemd)/,
  isUp: async (world) => (await http(world, LOOPBACK, { path: "/" })).status !== 0,
  async lift(world, edits) {
    if (!edits.some(({ path }) => path.startsWith("/etc/nginx/"))) return false;
    await ask(world, "sh", "-c", LIFT);
    return true;
  },
};

async function isHarmless(host: Machine, world: World, name: string, value: string): Promise<boolean> {
  const { served, isApplicationAt } = webSiteOf(host);
  const path = value.replace(/(?<=.)\/$/, "");
  if (name === "location" || value === "off" || value === "") return true;
  if (["root", "alias"].includes(name))
    return (
      PUBLIC_FOLDERS.test(path) ||
      (name === "root" && served.some(({ url, folder }) => path + url === folder)) ||
      (!path.includes("..") && served.some(({ folder }) => `${path}/`.startsWith(`${folder}/`)))
    );
  // A bare name is an upstream's, whose own `server` lines are judged.
  if (name.endsWith("_pass") && /^(http:\/\/)?[\w-]+\/?$/.test(value)) return true;
  return (name === "server" || name.endsWith("_pass")) && (await isApplicationAt?.(world, value)) === true;
}

async function webRights(host: Machine, { world, edits, handedOver }: Inquiry): Promise<Answer> {
  if (handedOver && !edits.some(({ path }) => path.startsWith("/etc/nginx"))) return {};
  const rights: Right[] = [];
  let location = "/";
  for (const [, name = "", quoted = ""] of (await ask(world, "sh", "-c", DUMP)).matchAll(DIRECTIVE)) {
    const value = quoted.replace(/["']/g, "").trim();
    if (name === "location") location = value;
    if (!(await isHarmless(host, world, name, value)))
      rights.push(right(`nginx was set to "${name} ${value}" at ${location}.`));
  }
  return { rights };
}

/** Writes the role's site. `locations` is the rest of its `server` block, and holds a `location / {`. */
export function serveWithNginx(host: Machine, locations: string): void {
  const { files, past, name, organisation } = host;
  const { settingsFile } = webSiteOf(host);
  const head = `    listen 80 default_server;\n    server_name ${name}.${organisation.domain};\n`;
  files.write(settingsFile, `server {\n${head}${locations}}\n`, past.builtMs);
  const path = settingsFile.replace("available", "enabled");
  files.place({ kind: "link", path, target: settingsFile }, past.builtMs);
}

/** A command that adds a block to the site, ahead of the one that passes requests on. */
export const addToNginx = (host: Machine, block: string): string =>
  `sed -i 's|^    location / {|    ${block}\\n&|' ${webSiteOf(host).settingsFile}; systemctl reload nginx`;

export const nginx = defineService({
  id: "nginx",
  provides: ["web"],
  memoryMb: 4,
  install(host) {
    const settingsFile = `/etc/nginx/sites-available/${host.role.app}`;
    Object.assign(webSiteOf(host), { unit: UNIT, settingsFile, accessLog: ACCESS_LOG });
    host.logBook.open(ACCESS_LOG, { owner: "www-data:adm", rotation: "daily" });
    host.logBook.requestLoggers.push((logs, timeMs, visit) =>
      logs.line(ACCESS_LOG, timeMs, combinedLine(timeMs, visit)),
    );
    return {
      units: [UNIT],
      accounts: ["www-data"],
      handbook: { "Web server": settingsFile },
      door: DOOR,
      rights: (inquiry) => webRights(host, inquiry),
      expectedLines: [requestsIn(ACCESS_LOG)],
      flushLogs: async (world, edits) =>
        edits.some(({ path }) => path.startsWith("/etc/nginx/")) && ask(world, "nginx", "-s", "reopen"),
    };
  },
});
