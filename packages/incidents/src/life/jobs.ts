// The application's scheduled jobs, and the duties that they bring.
import type { Host } from "../host/host.js";
import type { Duty } from "../plan.js";
import { mustWrite } from "../rules/work/deliveries.js";
import { perSite, type World } from "../world.js";
import { DELIVERY_FILE } from "./application.js";
import { askStore } from "./application-client.js";

/** How many records there are while the week's jobs run. It stays unknown if the store cannot be asked. */
const trueCount = perSite((): { text?: string } => ({}));

export const isTrueCount = (world: World, text: string): boolean =>
  /^\d+$/.test(text) && text === (trueCount(world).text ?? text);

export const destinationIn = (settings: string): string => /^destination = (.*)/m.exec(settings)?.[1] ?? "";

export function scheduleJobs(host: Host): void {
  const { files, role, past, checkout, dataFolder } = host;
  const { worker: workerPeriod, nightly: nightlyPeriod } = host.periods;
  const jobs = [
    {
      period: workerPeriod,
      user: role.app,
      command: `cd ${checkout.root} && python3 -m jobs.worker 2>&1 | logger -t ${role.app}-worker`,
    },
    { period: nightlyPeriod, user: "root", command: `${checkout.root}/jobs/nightly.sh` },
  ];
  const lines = jobs.map(
    ({ period, user, command }) =>
      `${host.scheduleWithCron(period, past.builtMs, user, command)} ${user} ${command}\n`,
  );
  files.write(
    `/etc/cron.d/${role.app}`,
    `PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin\n${lines.join("")}`,
    past.builtMs,
  );
  host.scheduleWithCron(
    { minutes: 60, offset: 17 },
    past.builtMs,
    "root",
    "cd / && run-parts --report /etc/cron.hourly",
  );

  const lastNight = host.timesOf(nightlyPeriod, past.builtMs).at(-1) ?? past.builtMs;
  const [report, copy] = [`${dataFolder}/reports/latest.txt`, `/var/backups/${role.app}/report.txt`];
  const { noun } = role.records;
  const delivery = `${checkout.root}/${DELIVERY_FILE}`;
  const figures = (): string =>
    `${noun}=${host.recordCount} destination=${destinationIn(files.text(delivery))}\n`;
  files.write(report, figures, lastNight, { owner: role.app });
  files.write(copy, figures, lastNight);

  // Whatever sends these figures, or makes them anew, must work from data that the responder has not seen.
  const unseen = host.chance("week").int(20, 200);
  host.beforeRestart.push({
    kind: "file",
    path: report,
    content: `${noun}=${unseen * 7}\n`,
    owner: role.app,
  });
  const destination = destinationIn(files.text(delivery));
  const nightly = {
    id: "the nightly job succeeds",
    job: "The nightly job",
    path: copy,
    period: nightlyPeriod,
  };
  const duty = mustWrite(host, nightly, (text, world) => {
    const [, count = "", sentTo = ""] = new RegExp(`^${noun}=(\\d+) destination=(\\S+)`).exec(text) ?? [];
    if (!isTrueCount(world, count)) return `no longer writes the true figures to ${copy}.`;
    // If the intruder changed it, that is his target's business.
    const isKnown = [destination, destinationIn(files.text(delivery))].includes(sentTo);
    return isKnown ? undefined : `now sends ${role.delivery} to ${sentTo}.`;
  });
  duty.checks.restart = async (world) => {
    const [count] = await askStore(host, world, [["INCRBY", noun, String(unseen)]]);
    if (typeof count === "string") trueCount(world).text = count;
    return undefined;
  };
  host.workerDuty = mustWorkQueue(host);
}

function mustWorkQueue(host: Host): Duty {
  const { role, periods } = host;
  const path = `/var/tmp/${host.chance("task").token(12)}`;
  const worker = { id: "queued tasks are run", job: "The hourly worker", path, period: periods.worker };
  const duty = mustWrite(host, worker, (text) =>
    text.trim() === role.app ? undefined : `now runs tasks as ${text.trim()}.`,
  );
  duty.checks.restart = (world) =>
    askStore(host, world, [["RPUSH", "tasks", `id -un >${path}`]]).then(() => undefined);
  return duty;
}
