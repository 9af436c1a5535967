// Staff upgrade packages. Each such package's files are replaced on the site, so one that the intruder changed is
// among many with a new inode and ctime, on a host that looks like any other.
import { nameOf } from "../host/files.js";
import type { Logs } from "../host/logs.js";
import { atWork, type Session } from "../host/session.js";
import { DAYS_OF_HISTORY, isoTime } from "../host/time.js";
import { INTRUSION_DAYS } from "../intrusion.js";
import type { Machine } from "../model/machine.js";
import type { Facts, MachinePlan } from "../plan.js";

const HISTORY = "/var/log/apt/history.log";
const COMMAND = "apt-get upgrade";
/** Packages that an intruder may tamper with, by those of their programs that he would choose. */
const TEMPTING: Record<string, string[]> = {
  rsyslog: ["rsyslog-rotate"],
  "init-system-helpers": ["invoke-rc.d", "service"],
  procps: ["ps", "top", "pgrep", "w", "uptime", "free", "vmstat"],
  "net-tools": ["netstat"],
  lsof: ["lsof"],
  psmisc: ["pstree", "fuser"],
  wget: ["wget"],
};
const OTHERS = ["tree", "less", "jq", "file", "xxd", "unzip", "attr", "acl"];
/** Settings that an intruder may edit, with their neighbours. They are replaced on every host. */
const SETTINGS = [
  ...["pam.d", "ssh", "logrotate.d", "cron.daily", "apt/apt.conf.d"].map((folder) => `/etc/${folder}/`),
  ...["crontab", "profile", "bash.bashrc", "sudoers", "rsyslog.conf"].map((name) => `/etc/${name}`),
  ...["/root/.bashrc", "/root/.profile"],
];

/** One that dpkg takes to be older. */
function versionBefore(version: string): string {
  const [, base, mark = "", number] = /^(.*?)([+~]deb\d+u|\+b|[-.])(\d+)$/.exec(version) ?? [];
  if (Number(number) > 1) return `${base}${mark}${Number(number) - 1}`;
  return base && mark.startsWith("+") ? base : `${version.replace(/~.*/, "")}~bpo13+1`;
}

/** What dpkg logs as it unpacks these packages, and then sets them up. */
export function logUnpacking(
  logs: Logs,
  timeMs: number,
  packages: { id: string; before?: string; version: string }[],
): void {
  const unpacking = packages.flatMap(({ id, before, version }) => [
    ...(before
      ? [
          `upgrade ${id} ${before} ${version}`,
          ...["half-configured", "unpacked"].map((state) => `status ${state} ${id} ${before}`),
        ]
      : [`install ${id} <none> ${version}`]),
    `status half-installed ${id} ${before ?? version}`,
    `status unpacked ${id} ${version}`,
  ]);
  const configuring = packages.flatMap(({ id, version }) => [
    `configure ${id} ${version} <none>`,
    ...["unpacked", "half-configured", "installed"].map((state) => `status ${state} ${id} ${version}`),
  ]);
  const lines = ["startup archives unpack", ...unpacking, "startup packages configure", ...configuring];
  for (const [index, line] of lines.entries()) logs.packages(timeMs + index * 30, line);
}

function upgrade({ files }: Machine, { account, logs }: Session, timeMs: number, names: string[]): void {
  for (const name of names)
    for (const kind of ["list", "md5sums"])
      files.place({ kind: "touch", path: `/var/lib/dpkg/info/${name}.${kind}` }, timeMs);
  const endMs = timeMs + 3000;
  if (names.includes("rsyslog")) {
    logs.unitEvent(endMs - 200, "rsyslog.service", "Stopped");
    logs.unitEvent(endMs - 150, "rsyslog.service", "Started");
  }
  const stamp = (ms: number): string => isoTime(ms).slice(0, 19).replace("T", "  ");
  const write = (later: Logs, facts: Facts): void => {
    const packages = names.toSorted().flatMap((name) => {
      const found = facts.packages[name];
      return found
        ? [
            {
              id: `${name}:${found.architecture}`,
              before: versionBefore(found.version),
              version: found.version,
            },
          ]
        : [];
    });
    logUnpacking(later, timeMs, packages);
    const list = packages.map(({ id, before, version }) => `${id} (${before}, ${version})`).join(", ");
    const asked = `Commandline: ${COMMAND}\nRequested-By: ${account.name} (${account.uid})`;
    later.line(
      HISTORY,
      endMs,
      `\nStart-Date: ${stamp(timeMs)}\n${asked}\nUpgrade: ${list}\nEnd-Date: ${stamp(endMs)}`,
    );
  };
  logs.later(write, { packages: names });
}

/** The lists that it returns are complete when the story is whole. */
export function upgradePackages(host: Machine): MachinePlan["bystanders"] {
  const random = host.chance("upgrades");
  const packages: string[] = [];
  host.logBook.open(HISTORY, {
    owner: "root:root",
    mode: 0o644,
    rotation: "monthly",
    compressesAtOnce: true,
  });
  const upgradeOn = (daysAgo: number, choose: () => string[]): void =>
    atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
      session.sudo("/usr/bin/apt-get update");
      const timeMs = session.sudo(`/usr/bin/${COMMAND}`) + 500;
      host.whenWhole.push(() => {
        const names = choose();
        packages.push(...names);
        upgrade(host, session, timeMs, names);
      });
    });

  const tempting = random.shuffle(Object.keys(TEMPTING));
  const count = random.int(3, 4);
  const isTampered = (name: string): boolean =>
    host.case.tamperedPackaged.some((path) => TEMPTING[name]?.includes(nameOf(path)));
  // Before any intrusion, as an upgrade would have undone his work.
  upgradeOn(random.int(INTRUSION_DAYS[1] + 1, DAYS_OF_HISTORY), () =>
    [...new Set([...tempting.filter(isTampered), ...tempting])].slice(0, count),
  );
  const others = random.shuffle(OTHERS).slice(0, random.int(2, 4));
  upgradeOn(random.int(1, INTRUSION_DAYS[1]), () => others);
  const paths = [...SETTINGS];
  host.whenWhole.push(() => paths.push(...host.case.tamperedPackaged));
  return { packages, paths };
}
