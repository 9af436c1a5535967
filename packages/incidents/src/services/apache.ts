import { combinedLine } from "../host/logs.js";
import type { Inquiry } from "../model/installed.js";
import type { Machine } from "../model/machine.js";
import { defineService } from "../model/service.js";
import { type Answer, right } from "../survey.js";
import { ask } from "../world.js";
import { requestsIn, webSiteOf } from "./web.js";

const UNIT = "apache2.service";
const ACCESS_LOG = "/var/log/apache2/access.log";
const ERROR_LOG = "/var/log/apache2/error.log";
/** mod_info prints the settings as Apache has read them, with every include and condition resolved. */
const DUMP = `. /etc/apache2/envvars
apache2 -C 'LoadModule info_module /usr/lib/apache2/modules/mod_info.so' -t -D DUMP_CONFIG 2>&1 |
  grep -iE '^\\s*(DocumentRoot|(Script)?Alias(Match)?|ProxyPass(Match)?|ProxyRequests|(Set|Add)Handler|Dav|Options|RewriteRule) '`;
/** Debian's own place for pages. */
const PUBLIC_FOLDERS = /^\/var\/www(\/[^.]*)?$/;

function isHarmless(host: Machine, [name = "", ...values]: string[]): boolean {
  const last = values.at(-1) ?? "";
  if (/^(off|none|default-handler)$/i.test(last)) return true;
  if (/^options$/i.test(name))
    return !values.some((value) => /^\+?(all|indexes|execcgi|includes)$/i.test(value));
  if (/^rewriterule$/i.test(name))
    return !/[[,](P|proxy)[,\]]/i.test(last) && !/^\/\$\d$/.test(values[1] ?? "");
  if (!/^(documentroot|alias(match)?)$/i.test(name)) return false;
  const isServed = webSiteOf(host).served.some(({ folder }) => `${last}/`.startsWith(`${folder}/`));
  return PUBLIC_FOLDERS.test(last) || (isServed && !last.includes(".."));
}

async function webRights(host: Machine, { world, edits, handedOver }: Inquiry): Promise<Answer> {
  const links = edits.flatMap(({ path, target = "" }) =>
    /^\/|\.\./.test(target) && webSiteOf(host).served.some(({ folder }) => path.startsWith(`${folder}/`))
      ? right(`${path} lets the web server hand out ${target}.`)
      : [],
  );
  if (handedOver && !edits.some(({ path }) => path.startsWith("/etc/apache2"))) return { rights: links };
  const settings = (await ask(world, "sh", "-c", DUMP))
    .split("\n")
    .map((line) => line.replace(/["']/g, "").trim().split(/\s+/))
    .filter((words) => words.length > 1 && !isHarmless(host, words));
  return { rights: [...links, ...settings.map((words) => right(`Apache was set to "${words.join(" ")}".`))] };
}

/** Writes the role's site. `directives` is the rest of its `VirtualHost`. */
export function serveWithApache(host: Machine, directives: string): void {
  const { files, past, name, organisation } = host;
  const { settingsFile } = webSiteOf(host);
  const logs = `    ErrorLog ${ERROR_LOG}\n    CustomLog ${ACCESS_LOG} combined\n`;
  const text = `ServerName ${name}.${organisation.domain}\n\n<VirtualHost *:80>\n${directives}\n${logs}</VirtualHost>\n`;
  files.write(settingsFile, text, past.builtMs);
  const path = settingsFile.replace("available", "enabled");
  files.place({ kind: "link", path, target: settingsFile.replace("/etc/apache2", "..") }, past.builtMs);
}

/** Each night's rotation reloads it. */
function logReloads({ logs, past }: Machine): void {
  for (const timeMs of past.timesOf({ minutes: 24 * 60, offset: 0 }, past.startMs)) {
    const [weekday, day, month, year, time] = new Date(timeMs).toUTCString().split(/,? /);
    const head = (part: string): string =>
      `[${weekday} ${month} ${day} ${time}.${String(timeMs % 999_983).padStart(6, "0")} ${year}] [${part}:notice] [pid 453:tid 453]`;
    logs.line(ERROR_LOG, timeMs, `${head("mpm_event")} AH00493: SIGUSR1 received.  Doing graceful restart`);
    logs.line(ERROR_LOG, timeMs, `${head("core")} AH00094: Command line: '/usr/sbin/apache2'`);
  }
}

export const apache = defineService({
  id: "apache",
  provides: ["web"],
  memoryMb: 2,
  install(host) {
    const settingsFile = `/etc/apache2/sites-available/${host.role.app}.conf`;
    Object.assign(webSiteOf(host), { unit: UNIT, settingsFile, accessLog: ACCESS_LOG });
    host.logBook.open(ACCESS_LOG, { rotation: "daily" });
    host.logBook.open(ERROR_LOG, { rotation: "daily" });
    logReloads(host);
    // Apache counts the headers too.
    host.logBook.requestLoggers.push((logs, timeMs, visit) =>
      logs.line(ACCESS_LOG, timeMs, combinedLine(timeMs, { ...visit, size: visit.size + 166 })),
    );
    return {
      units: [UNIT],
      accounts: ["www-data"],
      handbook: { "Web server": settingsFile },
      rights: (inquiry) => webRights(host, inquiry),
      expectedLines: [requestsIn(ACCESS_LOG)],
    };
  },
});
