// The site's scheduled jobs, and the duties that they bring.
import dumpScript from "../../../programs/wordpress/dump.sh?raw";
import cronScript from "../../../programs/wordpress/wp-cron.sh?raw";
import { fill } from "../../host/files.js";
import { DAY_MS, MINUTE_MS } from "../../host/time.js";
import { scheduleJob } from "../../life/jobs.js";
import type { RecordKind, Tally } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { ask, LOOPBACK } from "../../world.js";
import { askDatabase, insertInto, quoted, sqlTime } from "../mariadb/client.js";
import { grantSql, runSql } from "../mariadb/service.js";
import { contentOf, postRow } from "./content.js";
import { md5, serialized } from "./php.js";
import { siteOf, WEB_ACCOUNT } from "./state.js";

const COUNT = "SELECT count(*) FROM wordpress.wp_posts WHERE post_type = 'post'";
/** No visit or upload takes an id this high. */
const SCHEDULED_ID = 9000;
/** WordPress schedules for now any of these that it finds missing, so each episode's first job would run them all. */
const USUAL_EVENTS =
  `wp_version_check wp_update_plugins wp_update_themes wp_update_user_counts wp_scheduled_delete
  delete_expired_transients wp_site_health_scheduled_check wp_privacy_delete_old_export_files
  recovery_mode_clean_expired_keys wp_delete_temp_updater_backups`.split(/\s+/);

/** The value of WordPress's option `cron`. */
export function cronOption({ past }: Machine, duePost?: number): string {
  const event = (args: number[], repeat: Record<string, string | number | boolean>) => ({
    [md5(serialized(args)).toString("hex")]: { ...repeat, args },
  });
  const usual = USUAL_EVENTS.map((hook) => [hook, event([], { schedule: "daily", interval: DAY_MS / 1000 })]);
  return serialized({
    ...(duePost && { [past.builtMs / 1000]: { publish_future_post: event([duePost], { schedule: false }) } }),
    [past.at(-1, 11 * 60) / 1000]: Object.fromEntries(usual),
    version: 2,
  });
}

/** The account with which the jobs read the database, and last night's dump. */
export const backupOf = once((host) => {
  const { role, past } = host;
  const random = host.chance("dump");
  const period = { minutes: 24 * 60, offset: random.int(20, 80) };
  const lastMs = past.timesOf(period, past.builtMs).at(-1) ?? past.builtMs;
  const folder = `/var/backups/${role.app}/database`;
  const stamp = sqlTime(lastMs).replace(/[-:]/g, "").replace(" ", "-");
  return {
    ...{ period, folder, lastMs, lastDump: `${folder}/wordpress-${stamp}.sql.gz` },
    login: { user: "backup", password: host.names.token(random, 20) },
    loginFile: `/etc/${role.app}/backup.cnf`,
  };
});

/** Its title is one that the responder has not seen. */
const scheduledTitleOf = once((host) => `Notice ${host.chance("scheduled post").token(10)}`);

function commitJob(host: Machine, name: string, message: string, text: string): string {
  const { checkout, organisation, past } = host;
  checkout.commit(organisation.staff[0]?.name ?? "root", past.builtMs + MINUTE_MS, message, { [name]: text });
  return `${checkout.root}/${name}`;
}

export function scheduleWordPress(host: Machine): void {
  const { files, past, logs, role } = host;
  const { cron: period } = siteOf(host);
  const stamp = `/var/cache/${role.app}/wp-cron`;
  const command = commitJob(
    host,
    "jobs/wp-cron.sh",
    "Run WordPress's schedule from cron",
    fill(cronScript, { stamp }),
  );
  scheduleJob(host, period, WEB_ACCOUNT.name, command);
  const runs = past.timesOf(period, past.builtMs);
  for (const timeMs of runs)
    logs.web(timeMs, { from: LOOPBACK, agent: "curl/8.14.1", path: "/wp-cron.php", size: 5 });
  const owner = WEB_ACCOUNT.name;
  const lastMs = runs.at(-1) ?? past.builtMs;
  files.place({ kind: "folder", path: `/var/cache/${role.app}`, owner }, past.builtMs);
  files.write(stamp, `${new Date(lastMs).toUTCString()}\n`, lastMs, { owner });

  const job = { id: "scheduled posts are published", job: command, path: stamp, period };
  const { checks } = mustWrite(host, job, () => undefined);
  const post = {
    ID: SCHEDULED_ID,
    post_status: "future",
    ...postRow(scheduledTitleOf(host), "", past.builtMs),
  };
  checks.restart = async (world) => {
    const due = `UPDATE wordpress.wp_options SET option_value = ${quoted(cronOption(host, SCHEDULED_ID))} WHERE option_name = 'cron'`;
    await askDatabase(world, insertInto("wordpress.wp_posts", [post]) + due);
    return undefined;
  };
  checks.week = async (world) => {
    const rows = await askDatabase(
      world,
      `SELECT post_status FROM wordpress.wp_posts WHERE ID = ${SCHEDULED_ID}`,
    );
    return rows?.[0]?.[0] === "publish" ? undefined : "A post whose time had come was not published.";
  };
}

export function scheduleDump(host: Machine): RecordKind {
  const { files, past } = host;
  const { period, folder, login, loginFile, lastDump, lastMs } = backupOf(host);
  const latest = `${folder}/latest`;
  runSql(host, past.builtMs, grantSql("SELECT, SHOW VIEW, TRIGGER ON wordpress.*", login));
  files.write(loginFile, `[client]\nuser = ${login.user}\npassword = ${login.password}\n`, past.builtMs, {
    mode: 0o600,
  });
  const script = fill(dumpScript, { folder, latest, login: loginFile });
  const command = commitJob(host, "jobs/dump.sh", "Dump the database each night", script);
  scheduleJob(host, period, "root", command);
  files.place({ kind: "folder", path: folder, mode: 0o700 }, lastMs);
  files.write(latest, `${lastDump}\n`, lastMs, { mode: 0o600 });
  const dump = `umask 77; mariadb-dump --single-transaction --skip-dump-date wordpress | gzip -1 >${lastDump}`;
  host.load.push(() => ({ argv: ["sh", "-c", `${dump}; touch -d @${lastMs / 1000} ${lastDump} ${folder}`] }));

  const job = { id: "the nightly dump succeeds", job: command, path: latest, period };
  const { checks } = mustWrite(host, job, () => undefined);
  checks.week = async (world, { runs }) => {
    const made = runs.findLast(({ files }) => latest in files)?.files[latest]?.trim();
    if (made === undefined) return undefined;
    const wanted = [scheduledTitleOf(host), "INSERT INTO `wp_comments`", "INSERT INTO `wp_users`"];
    const found = await ask(
      world,
      "sh",
      "-c",
      'zcat -f -- "$0" | grep -oF -e "$1" -e "$2" -e "$3"',
      made,
      ...wanted,
    );
    return wanted.every((text) => found.includes(text))
      ? undefined
      : `${made} does not hold what the database does.`;
  };
  return { name: "the dumps", holds: (path) => path === lastDump, piecesOf: (bytes) => [bytes] };
}

export const tallyOf = (host: Machine): Tally => ({
  count: () => contentOf(host).posts.length,
  command: `mariadb --defaults-extra-file=${backupOf(host).loginFile} -NBe "${COUNT}"`,
  async add(world, count) {
    const draft = { post_status: "draft", ...postRow("Draft", "", host.past.nowMs) };
    const sql = `INSERT INTO wp_posts (${Object.keys(draft)}) SELECT ${Object.values(draft).map(quoted)} FROM seq_1_to_${count}`;
    return (await askDatabase(world, `USE wordpress; ${sql}; ${COUNT}`))?.[0]?.[0];
  },
});
