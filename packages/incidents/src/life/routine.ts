// Two weeks of staff's ordinary work: logins, mail, and a few things that look odd and are not.

import type { Random } from "@agentrology/tasks/internal";
import { logNewPassword } from "../host/auth-lines.js";
import { unknownPasswordHash } from "../host/credentials.js";
import { atWork, Session } from "../host/session.js";
import { DAYS_OF_HISTORY, dateOf } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { type Chore, doChores } from "./chores.js";
import { sendMail, writeNote } from "./notes.js";
import { hireSupport } from "./support.js";

/** What such a rule lets its account run, to get a shell as root. */
export const LOOSE_SUDO_SHELL = "/usr/bin/find /var/backups -maxdepth 0 -exec /bin/sh ;";

const LOOSE_RULE = "ALL=(root) NOPASSWD: /usr/bin/find\n";

export const hasLooseSudo = ({ files }: Machine, account: string): boolean =>
  files.has(`/etc/sudoers.d/${account}`) && files.text(`/etc/sudoers.d/${account}`).includes(LOOSE_RULE);

/** A rule that is looser than it looks. Nothing needs it any more, so it is free to go or stay. */
export function loosenSudo(host: Machine, account: string): string {
  const path = `/etc/sudoers.d/${account}`;
  if (host.files.has(path)) return path;
  const random = host.chance("loose sudo");
  const timeMs = host.past.at(random.int(20, 88), random.int(9 * 60, 17 * 60));
  host.files.write(path, `${account} ${LOOSE_RULE}`, timeMs, { mode: 0o440 });
  writeNote(
    host,
    random.pick(host.organisation.staff).name,
    timeMs,
    `Let ${account} tidy old backups`,
    random.pick([
      `${account} may run find through sudo, for a one-off tidy of /var/backups.`,
      `Gave ${account} sudo for find, to clear out last year's reports. That is done now.`,
    ]),
  );
  return path;
}

const experiment: Chore = (host, random, session) => {
  const { name, home } = session.account;
  const path = `${random.pick([home, "/var/tmp", "/tmp"])}/${random.pick(["loadtest", "try", "check-slow"])}.sh`;
  const text = `#!/bin/sh\n# ${name}: how fast is this disk?\nfor i in $(seq 50); do du -s ${host.dataFolder} >/dev/null; done\n`;
  host.files.write(path, text, session.type(`nano ${path}`), { owner: name, mode: 0o755 });
  session.type(`time ${path}`);
  host.case.harmless.push(path);
};

const chatter: Chore = (host, random, session) => {
  const [subject, body] = random.pick([
    ["On call next week", "I have swapped with the usual person. Ring my mobile, not the desk."],
    ["Disk space", `${host.name} is at 40%. No action needed before the spring.`],
    ["Password guessing", "The usual bots are trying root and admin again. None of it gets anywhere."],
  ] as const);
  sendMail(host, session.account.name, session.next(), subject, body);
};

const newPassword: Chore = (host, random, session) => {
  const { account } = session;
  // Of three staff, the intruder may come in as one and need another's password to be the first.
  if (host.organisation.staff.some(({ name }) => host.accounts.changedPasswords.has(name))) return;
  const timeMs = session.type("passwd");
  host.accounts.changePassword(account, unknownPasswordHash(random), timeMs);
  logNewPassword(session.logs, timeMs, "passwd", account.name);
};

/** A login from an address that the handbook does not list. */
function travel(host: Machine, random: Random): void {
  const person = random.pick(host.organisation.staff);
  const daysAgo = random.int(5, 11);
  const body = random.pick([
    "I will be at a supplier's for part of tomorrow, and may log in from there with my laptop.",
    "I am on a train for some of tomorrow. Expect my laptop from my phone's address.",
  ]);
  atWork(host, random, person, daysAgo + 1, (session) =>
    sendMail(host, person.name, session.next(), "Away", body),
  );
  const from = host.names.address(random);
  host.case.awayLogins.push({ name: person.name, from, mail: body });
  const session = new Session(host, random, person, host.past.at(daysAgo, random.int(6 * 60, 23 * 60)));
  session.logIn(from, person.keys.laptop).type(`systemctl status ${host.units.at(-1) ?? "ssh"}`);
  session.close();
}

function announceLeave(host: Machine, random: Random): void {
  const { person, firstDay } = host.organisation.leave;
  const from = dateOf(host.past.at(firstDay, 0));
  const body = random.pick([
    `I am on leave for a week from ${from}, and will be out of reach. The others have the pager.`,
    `A reminder that my leave starts on ${from}. I am walking in the hills, so expect no answers.`,
  ]);
  atWork(host, random, person, random.int(firstDay + 2, 12), (session) =>
    sendMail(host, person.name, session.next(), "Next week", body),
  );
}

export function liveTwoWeeks(host: Machine): void {
  doChores(host, {
    experiment: { chore: experiment, oneIn: 2 },
    password: { chore: newPassword, oneIn: 3 },
    chatter: { chore: chatter, oneIn: 1 },
  });

  const random = host.chance("routine");
  announceLeave(host, random);
  if (random.oneIn(2)) hireSupport(host, host.chance("support"));
  for (const account of random.oneIn(3) ? host.serviceAccounts.slice(-1) : []) loosenSudo(host, account);
  if (random.oneIn(2)) travel(host, host.chance("travel"));
  const unit = host.units.at(-1) ?? "ssh";
  const looks = [
    "id",
    "uptime",
    "df -h",
    "free -m",
    `systemctl status ${unit}`,
    ...host.services.flatMap(({ looks = [] }) => looks),
    `git -C ${host.checkout.root} log --oneline`,
  ];
  const asRoot = [
    `/usr/bin/tail ${random.pick(host.logBook.rotated)}`,
    `/usr/bin/journalctl -u ${unit}`,
    "/usr/bin/ss -ltnp",
    `/usr/bin/su - ${host.serviceAccounts.at(-1) ?? "root"} -s /bin/sh -c id`,
    "/bin/bash",
  ];
  // Each is done on one of the days.
  const turns = random.shuffle([...Array(DAYS_OF_HISTORY).keys()]);
  for (let day = DAYS_OF_HISTORY; day >= 1; day--) {
    atWork(host, random, random.pick(host.organisation.staff), day, (session) => {
      for (const command of random.shuffle(looks).slice(0, random.int(1, 2))) session.type(command);
      const task = asRoot[turns.indexOf(day - 1)];
      if (task) session.sudo(task);
    });
  }
}

export function writeHistories({ histories, organisation: { staff }, files }: Machine): void {
  for (const { name, home } of staff) {
    const typed = (histories.get(name) ?? []).toSorted((a, b) => a.timeMs - b.timeMs);
    const lastMs = typed.at(-1)?.timeMs;
    if (lastMs)
      files.write(`${home}/.bash_history`, typed.map(({ command }) => `${command}\n`).join(""), lastMs, {
        owner: name,
        mode: 0o600,
      });
  }
}
