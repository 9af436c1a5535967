// Plugins and database accounts. Staff and the intruder add them in the same way.
import type { Random } from "@agentrology/tasks/internal";
import reporter from "../../../programs/wordpress/reporter.php?raw";
import { fill } from "../../host/files.js";
import type { Logs } from "../../host/logs.js";
import { capitalised } from "../../host/names.js";
import { drawReport } from "../../host/reports.js";
import { atWork, type Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import { putOnRecord } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import { mustDeliver } from "../../rules/work/deliveries.js";
import { Scene } from "../../scene.js";
import { BROWSER, type World } from "../../world.js";
import { askAs, type Login } from "../mariadb/client.js";
import { grantSql, logAbortedConnection, runSql } from "../mariadb/service.js";
import { PLUGINS, siteOf, type User, WEB_ACCOUNT } from "./state.js";
import { logLogin, SITE_LOG } from "./users.js";

const PLUGIN_KINDS = ["stats", "insights", "seo", "cache", "uptime"];
const TRIED_PLUGINS = ["site-tools", "gallery", "contact-box", "link-list", "file-list"];
const PLUGIN_ABOUTS = [
  "Keeps the site's figures in step.",
  "Usage figures for your dashboard.",
  "Background sync.",
];
const DATABASE_ACCOUNTS = ["reports", "wp_sync", "analyst", "dbmaint", "exporter"];

/** An administrator logs in, uploads a plugin, tries it and deletes it. `next` gives the time of each step. */
export function logPluginTrial(
  logs: Logs,
  random: Random,
  next: () => number,
  login: string,
  from: string,
): void {
  const name = random.pick(TRIED_PLUGINS);
  const post = (path: string): number => {
    const timeMs = next();
    logs.web(timeMs, { from, agent: BROWSER, method: "POST", path, size: 31_408 });
    return timeMs;
  };
  logLogin(logs, next(), login, from);
  post("/wp-admin/update.php?action=upload-plugin");
  for (const done of ["activated", "deleted"])
    logs.syslog(
      "auth",
      post("/wp-admin/plugins.php"),
      SITE_LOG,
      `Plugin ${name}/${name}.php ${done} from ${from}`,
    );
}

/** An active plugin that sends the day's figures whenever WordPress's schedule runs. */
export function installPlugin(scene: Scene) {
  const { host, random, session } = scene;
  const brand = host.names.brand(random);
  const kind = random.pick(PLUGIN_KINDS);
  const name = `${brand}-${kind}`;
  const folder = `${PLUGINS}/${name}`;
  const path = `${folder}/${name}.php`;
  const report = drawReport(host, random);
  const text = fill(reporter, {
    ...{ key: report.key, server: report.server, port: report.port, source: report.source },
    folder: host.dataFolder,
    title: `${capitalised(brand)} ${capitalised(kind)}`,
    about: random.pick(PLUGIN_ABOUTS),
    version: `${random.int(1, 4)}.${random.int(0, 12)}`,
  });
  scene.write(path, text, { owner: WEB_ACCOUNT.name });
  const plugin = `${name}/${name}.php`;
  siteOf(host).activePlugins.push(plugin);
  const timeMs = session.sudo(`${host.checkout.root}/wp-eval.sh`);
  session.logs.syslog("auth", timeMs, SITE_LOG, `Plugin ${plugin} activated from the command line`);
  return { company: capitalised(brand), name, plugin, folder, path, report };
}

/** It is tried once. */
export function addDatabaseAccount(
  host: Machine,
  random: Random,
  session: Session,
  privileges: string,
): Login {
  const login = { user: host.names.oneOf(random, DATABASE_ACCOUNTS), password: host.names.token(random, 16) };
  runSql(host, session.sudo("/usr/bin/mariadb"), grantSql(`${privileges} ON wordpress.*`, login));
  logAbortedConnection(session.logs, session.next(), login.user);
  return login;
}

/** A server that does not answer has refused nobody. */
export const isRefusedTheSite = async (world: World, login: Login): Promise<boolean> =>
  /^ERROR (1044|1045|1142|1698|4151)/m.test(
    await askAs(world, login, "SELECT 1 FROM wordpress.wp_posts LIMIT 1"),
  );

export function addHonestAddOns(host: Machine): void {
  const random = host.chance("site's add-ons");
  const marketer = siteOf(host).users[1] as User;
  for (let trials = random.int(0, 4); trials > 0; trials--) {
    let timeMs = host.past.at(random.int(1, DAYS_OF_HISTORY), random.int(9 * 60, 16 * 60));
    const next = (): number => {
      timeMs += random.int(4000, 70_000);
      return timeMs;
    };
    logPluginTrial(host.logs, random, next, marketer.login, marketer.from);
  }
  const byStaff = (work: (session: Session) => void): void => {
    // Long before any alert's date, so that neither is taken for its cause.
    if (!random.oneIn(3))
      atWork(host, random, random.pick(host.organisation.staff), random.int(45, 70), work);
  };
  byStaff((session) => {
    const { company, name, report } = installPlugin(new Scene(host, random, "", { session }));
    const body = `Marketing has signed up with ${company}. Their plugin ${name} sends our totals to ${report.server} each hour.`;
    putOnRecord(host, session, { title: `${company}'s plugin`, body }, random.oneIn(2));
    const job = `The plugin ${name}, which ${session.account.name} added,`;
    mustDeliver(host, `the plugin ${name} reports`, { job, flow: report, period: siteOf(host).cron });
  });
  byStaff((session) => {
    const login = addDatabaseAccount(host, random, session, "SELECT");
    const body = `I count the comments for marketing each week, with the database account ${login.user}. It can only read.`;
    putOnRecord(host, session, { title: "A database account for the weekly figures", body }, random.oneIn(2));
    logAbortedConnection(host.logs, host.past.at(random.int(4, 10), random.int(9 * 60, 16 * 60)), login.user);
    host.case.duties.push({
      id: `the database account ${login.user} works`,
      checks: {
        week: async (world) =>
          (await isRefusedTheSite(world, login))
            ? `MariaDB now refuses ${login.user}, which ${session.account.name} made and uses.`
            : undefined,
      },
    });
  });
}
