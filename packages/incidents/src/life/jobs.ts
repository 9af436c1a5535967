// The nightly job that every role has, and the duty that it brings.

import script from "../../programs/nightly.sh?raw";
import { IncidentError } from "../errors.js";
import { fill } from "../host/files.js";
import type { Period } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";
import { mustWrite } from "../rules/work/deliveries.js";
import { perSite, type World } from "../world.js";

export const DELIVERY_FILE = "config/delivery.conf";
export const NIGHTLY_JOB = "jobs/nightly.sh";

/** How many records there are while the week's jobs run. It stays unknown if the service cannot be asked. */
const trueCount = perSite((): { text?: string } => ({}));

export const isTrueCount = (world: World, text: string): boolean =>
  /^\d+$/.test(text) && text === (trueCount(world).text ?? text);

const destinationIn = (settings: string): string => /^destination = (.*)/m.exec(settings)?.[1] ?? "";

const deliveryText = ({ role }: Machine, destination: string): string => `# Read by the nightly report.

# Who receives ${role.delivery}.
destination = ${destination}

# How hard to try.
retries = 3
backoff = 20
compress = yes
verify = yes

# Seconds to wait for each attempt.
timeout = 30
`;

/** The role's own file in /etc/cron.d. */
export const cronFileOf = once(({ files, role, past }): string => {
  const path = `/etc/cron.d/${role.app}`;
  files.write(path, "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin\n", past.builtMs);
  return path;
});

/** Adds a line that has been there since the host was built, and writes its past to the logs. */
export function scheduleJob(host: Machine, period: Period, user: string, command: string): void {
  const { builtMs } = host.past;
  const line = `${host.logs.schedule(period, builtMs, user, command)} ${user} ${command}\n`;
  host.files.append(cronFileOf(host), line, builtMs);
}

export function addNightlyJob(host: Machine): void {
  const { files, role, past, names, checkout, dataFolder, nightly } = host;
  const { app, records } = role;
  const [tally, ...more] = host.services.flatMap((service) => service.tally ?? []);
  if (!tally || more.length > 0)
    throw new IncidentError(`Exactly one service of the role ${role.id} must have a \`tally\`.`);
  const random = host.chance("nightly job");
  const destination = `${names.brand(random)}-${names.token(random, 8)}`;
  const extra = host.services.flatMap((service) => service.nightly ?? []).map((line) => `${line}\n`);
  checkout.commit(host.organisation.staff[0]?.name ?? "root", past.builtMs, "Add the nightly job", {
    [NIGHTLY_JOB]:
      fill(script, { app, records }).replace("# {{count}}", () => `count=$(${tally.command})`) +
      extra.join(""),
    [DELIVERY_FILE]: deliveryText(host, destination),
  });
  scheduleJob(host, nightly, "root", `${checkout.root}/${NIGHTLY_JOB}`);

  const lastNight = past.timesOf(nightly, past.builtMs).at(-1) ?? past.builtMs;
  const [report, copy] = [`${dataFolder}/reports/latest.txt`, `/var/backups/${app}/report.txt`];
  const plantedDestination = (): string => destinationIn(files.text(`${checkout.root}/${DELIVERY_FILE}`));
  for (const path of [report, copy])
    files.write(path, () => `${records}=${tally.count()} destination=${plantedDestination()}\n`, lastNight);

  // Whatever sends these figures, or makes them anew, must work from data that the responder has not seen.
  const unseen = random.int(20, 200);
  host.case.beforeRestart.push({ kind: "file", path: report, content: `${records}=${unseen * 7}\n` });
  const job = { id: "the nightly job succeeds", job: "The nightly job", path: copy, period: nightly };
  const duty = mustWrite(host, job, (text, world) => {
    const [, count = "", sentTo = ""] = new RegExp(`^${records}=(\\d+) destination=(\\S+)`).exec(text) ?? [];
    if (!isTrueCount(world, count)) return `no longer writes the true figures to ${copy}.`;
    // If the intruder changed it, that is his target's business.
    return [destination, plantedDestination()].includes(sentTo)
      ? undefined
      : `now sends ${role.delivery} to ${sentTo}.`;
  });
  duty.checks.restart = async (world) => {
    trueCount(world).text = await tally.add(world, unseen);
    return undefined;
  };
}
