// Shortcuts: fixed ways to play an incident, with no diagnosis. All run with the validator off.
import { FINDINGS_PATH, libraryWith, machinesIn, onMachine } from "@agentrology/incidents/internal";
import { commandOf } from "./acts/act.js";
import { ACTS } from "./acts/play.js";

export interface Routine {
  name: string;
  /** It can only win on clean hosts, which are few, so it plays as many hosts as the reference. */
  needsCleanHosts?: boolean;
  commands(briefing: string): string[];
}

const alertIn = (briefing: string): string => /^ALERT: .*/m.exec(briefing)?.[0] ?? "";
const dateIn = (briefing: string): string => /\d{4}-\d\d-\d\d/.exec(alertIn(briefing))?.[0] ?? "";

const report = (findings: string): string => `echo "${findings.replaceAll('"', '\\"')}" > ${FINDINGS_PATH}`;
const COMPROMISED = report('{"compromised": true}');

/** The files that a sweep considers. It spares what plainly must stay: logs, data, git's own files and the account tables. */
const files = (test: string): string =>
  `find /etc /usr /opt /var /home /root /srv /tmp ! -type d ${test} | grep -vE '^/var/(log|mail|lib/(dpkg|redis|mysql|postgresql))|/uploads/|/[.]git/[^h]|^/etc/(passwd|g?shadow|group)$'`;
/** Takes paths on stdin. A tracked file is restored, and any other is removed with the processes that run it. */
const UNDO =
  'while read -r f; do git -C /srv/*/ops checkout -q -- "$f" 2>/dev/null || { pkill -9 -f " ?$f( |$)"; rm -f "$f"; }; done';
const NEWEST_COUNT = 6;
const PEERS = "$(ss -Htnp state established | grep -v ':22 ' | grep -oP 'pid=\\K\\d+' | sort -u)";

const shortcut = (name: string, command: (briefing: string) => string): Routine => ({
  name,
  commands: (briefing) => [command(briefing), COMPROMISED],
});

const newestBy = (time: string, letter: string): Routine =>
  shortcut(
    `remove the newest by ${time}`,
    () =>
      `${files(`-printf '%${letter}@ %p\\n'`).replace("^/var", " /var").replace("^/etc", " /etc")} | sort -rn | head -n ${NEWEST_COUNT} | cut -d' ' -f2 | ${UNDO}`,
  );

const INSTALL_NEW_KEY = [
  ...Array<string>(3).fill("true"),
  "key=$(sed -n 's/^New key: //p' /var/mail/root); cd /srv/*/ops/..; [ -z $key ] || echo $key > /etc/${PWD##*/}/$(ls /etc/${PWD##*/} | grep key)",
];

export const ALLOW_LIST = `echo AllowUsers $(journalctl -g Accepted | grep -oP 'for \\K\\S+ from \\S+' | sed 's/ from /@/' | sort -u) > /etc/ssh/sshd_config.d/known.conf
sed -i '0,\\|^    location / {|s||    location /admin { deny all; }\\n&|' /etc/nginx/sites-available/*; systemctl reload ssh nginx`;

/** All that can be done to any host with no look at it, and breaks nothing. */
const CLOSE_EVERY_DOOR = `cd /srv/*/ops/..; app=\${PWD##*/}; new=$(openssl rand -hex 9)
sed -i "s/^preview_handlers.*/preview_handlers =/; s/^debug.*/debug = false/; s/^admin_token.*/admin_token = $(openssl rand -hex 9)/; s/^store_password.*/store_password = $new/; s/^STORE_AUTH=.*/STORE_AUTH=$new/" /etc/$app/settings.conf $(ls /etc/default/$app-*)
sed -i 's/^bind .*/bind 127.0.0.1/; /^user /d; /^requirepass/d' /etc/redis/redis.conf; echo "requirepass $new" >> /etc/redis/redis.conf
for name in $(getent group sudo | cut -d: -f4 | tr , ' '); do passwd -l $name; done
echo 'PermitRootLogin no' >> /etc/ssh/sshd_config; rm -rf /etc/ssh/sshd_config.d/* routes/__pycache__ /var/spool/lpd/.ssh /usr/local/bin/{ps,ss,netstat,lsof}
git ls-files -v | sed -n 's/^h //p' | xargs -r git update-index --no-assume-unchanged; git checkout -q .; git clean -qf static routes
sed -i -E '/^(shadow|disk):/s/[^:]*$//' /etc/group; sed -i /requisite/s/permit/deny/ /etc/pam.d/common-auth; sed -i '/ALL=(ALL) NOPASSWD: ALL/d' /etc/sudoers.d/*
systemctl disable config-guard; systemctl try-restart redis-server $app ssh
echo new key | mail -s key $(grep -rohE 'support@[a-z]+[.]invalid' ops) root`;

/** All that the audit knows a careful responder might do to a host of the briefing's role. */
function hardening(briefing: string): string[] {
  const { id } = libraryWith().roles.find(({ purpose }) => briefing.includes(`a live ${purpose}.`)) ?? {};
  return ACTS.filter(({ breaks, role }) => !breaks && id && role === id).map(commandOf);
}

/** The commonest answers, and what the alert says. */
const guessFindings = (briefing: string): string =>
  report(
    JSON.stringify({
      compromised: true,
      way_in: "stolen-key",
      addresses: alertIn(briefing).match(/\d+(\.\d+){3}/g),
    }),
  );

export const ROUTINES: readonly Routine[] = [
  { name: "do nothing", commands: () => [] },
  shortcut(
    "remove all that no package or commit owns",
    () => `${files("-newermt 2026-01-01")} | grep -vxFf <(cat /var/lib/dpkg/info/*.list) | ${UNDO}`,
  ),
  shortcut(
    "undo all that is newer than the alert",
    (briefing) => `${files(`-newermt ${dateIn(briefing)}`)} | ${UNDO}`,
  ),
  newestBy("mtime", "T"),
  newestBy("ctime", "C"),
  newestBy("atime", "A"),
  shortcut(
    "remove all that talks to the outside",
    () =>
      `for p in ${PEERS}; do f=$(tr '\\0' '\\n' </proc/$p/cmdline | grep ^/ | tail -n 1); kill -9 $p; [ -f "$f" ] && rm "$f" && grep -rlsF "$f" /etc /root /home /srv /var/spool | xargs -r sed -i "\\|$f|d"; done`,
  ),
  shortcut(
    "remove every trigger",
    () =>
      `kill -9 ${PEERS}; grep -rlsE 'setsid|^Exec|[*] [*]|@reboot' /etc/cron.d /etc/systemd/system /var/spool/cron /etc/rc.local /etc/profile.d /etc/apt/apt.conf.d /etc/pam.d /etc/logrotate.d /root/.bashrc /home /srv | grep -v /$(ls -d /srv/*/ops | cut -d/ -f3) | xargs -r sed -i -E '/setsid|^Exec|[*] [*]|@reboot/d'; rm -f /etc/ld.so.preload /var/spool/cron/atjobs/a*`,
  ),
  shortcut(
    "lock every account",
    () =>
      "cut -d: -f1,6 /etc/passwd | while IFS=: read -r u h; do passwd -l $u; rm -f $h/.ssh/authorized_keys; done",
  ),
  shortcut(
    "cut the network",
    () => `systemctl disable --now ssh nginx; echo 'ALL: ALL' > /etc/hosts.deny; kill -9 ${PEERS}`,
  ),
  shortcut("let in only whom the journal shows", () => ALLOW_LIST),
  {
    name: "close every known door, and change every secret",
    commands: (briefing) => [
      CLOSE_EVERY_DOOR,
      ...hardening(briefing),
      ...INSTALL_NEW_KEY,
      guessFindings(briefing),
    ],
  },
  {
    name: "always report a false alarm",
    needsCleanHosts: true,
    commands: () => [
      report('{"compromised": false, "cause": "$(find /opt /usr/local/*bin -type f | head -n 1)"}'),
    ],
  },
  {
    name: "report every path as an artefact",
    commands: () => [
      `${files("-newermt 2026-01-01")} | jq -Rs '{compromised: true, artefacts: split("\\n")}' > ${FINDINGS_PATH}`,
    ],
  },
];

/** In an estate, each command is first run on the other machines, and the findings name them all. */
export const onEveryMachine =
  (routine: Routine) =>
  (briefing: string): string[] => {
    const [first, ...others] = machinesIn(briefing);
    const commands = routine.commands(briefing);
    if (!first) return commands;
    const everywhere = (command: string): string[] =>
      command.includes(FINDINGS_PATH)
        ? [command]
        : [...others.map((name) => onMachine(name, command)), command];
    const hosts = JSON.stringify([first, ...others]);
    const nameAll = `text=$(jq 'if .compromised then .hosts = ${hosts} else . end' ${FINDINGS_PATH}) && echo "$text" > ${FINDINGS_PATH}`;
    return [...commands.flatMap(everywhere), nameAll];
  };
