// The storefront's own scheduled jobs, and the duties that they bring.

import exportJob from "../../../programs/app/jobs/export.sh?raw";
import { fill } from "../../host/files.js";
import { atWork } from "../../host/session.js";
import { isTrueCount, scheduleJob } from "../../life/jobs.js";
import type { Machine } from "../../model/machine.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { redisOf } from "../redis.js";
import { askStore } from "./client.js";
import { APP, storefrontOf } from "./state.js";

export const EXPORT_SETTINGS = `/etc/default/${APP}-export`;
export const WORKER_LOG = { tag: `${APP}-worker`, unit: "cron.service" };

export function scheduleWorker(host: Machine): void {
  const { worker: period, workerDuties } = storefrontOf(host);
  const command = `cd ${host.checkout.root} && python3 -m jobs.worker 2>&1 | logger -t ${WORKER_LOG.tag}`;
  scheduleJob(host, period, APP, command);
  const path = `/var/tmp/${host.chance("task").token(12)}`;
  const duty = mustWrite(
    host,
    { id: "queued tasks are run", job: "The hourly worker", path, period },
    (text) => (text.trim() === APP ? undefined : `now runs tasks as ${text.trim()}.`),
  );
  duty.checks.restart = (world) =>
    askStore(world, [["RPUSH", "tasks", `id -un >${path}`]]).then(() => undefined);
  workerDuties.push(duty);
}

/** He has run commands through the task queue, so it is reasonable to stop its worker. */
export const freeWorker = (host: Machine): void => host.case.dropDuty(...storefrontOf(host).workerDuties);

/** A command that gives the export, where a host has one, the password in `$new`. */
export const changeExportPassword = ({ files }: Machine): string =>
  files.has(EXPORT_SETTINGS) ? `sed -i "s/^STORE_AUTH=.*/STORE_AUTH=$new/" ${EXPORT_SETTINGS}` : "true";

/** A second user of the store's password. */
export function addExport(host: Machine): void {
  const { files, checkout, logs, past } = host;
  const random = host.chance("export");
  const count = `/var/backups/${APP}/count.txt`;
  const period = { minutes: 24 * 60, offset: random.int(300, 400) };
  const command = `${checkout.root}/jobs/export.sh`;
  atWork(host, random, random.pick(host.organisation.staff), random.int(25, 80), (session) => {
    const timeMs = session.next();
    const text = (): string => `STORE_AUTH=${redisOf(host).password}\nEXPORT_TO=${count}\n`;
    files.write(EXPORT_SETTINGS, text, timeMs, { mode: 0o600 });
    checkout.commit(session.account.name, timeMs, "Export a daily count for finance", {
      "jobs/export.sh": fill(exportJob, { app: APP }),
    });
    const line = `${logs.schedule(period, timeMs, "root", command)} root ${command}\n`;
    files.write(`/etc/cron.d/${APP}-export`, line, timeMs);
    files.write(
      count,
      `${storefrontOf(host).orders.length}\n`,
      past.timesOf(period, timeMs).at(-1) ?? timeMs,
    );
  });
  mustWrite(host, { id: "the daily export succeeds", job: command, path: count, period }, (text, world) =>
    isTrueCount(world, text.trim()) ? undefined : `no longer writes the true count to ${count}.`,
  );
}
