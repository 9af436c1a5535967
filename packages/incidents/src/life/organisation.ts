// Who works here, which other machines there are, and the page that says so.

import { QUARANTINE_DIR } from "@agentrology/grader";
import type { Random } from "@agentrology/tasks/internal";
import type { Account, Person } from "../host/accounts.js";
import { makeKeyPair, unknownPasswordHash } from "../host/credentials.js";
import { capitalised } from "../host/names.js";
import type { Machine } from "../model/machine.js";
import type { Neighbour } from "../model/organisation.js";
import { canLogIn, canUseSudo, type Login } from "../rules/work/logins.js";
import { logsIn } from "../world.js";

const JOBS = ["system administrator", "developer", "on-call engineer"];
const MACHINES = {
  metrics: "metrics and dashboards",
  audit: "audit trail of logins and changes",
  archive: "off-host copies",
  deploy: "release tooling",
};
/** No server has a reason to talk to these. */
export const APPLIANCES = {
  print: "office printer",
  lobby: "screen in reception",
  badge: "door badge reader",
};
const MINUTES_BETWEEN_LOGINS = 11;

function hire(host: Machine, job: string): Person {
  const { names, organisation } = host;
  const random = host.chance(`staff ${job}`);
  const name = names.person(random);
  const account = addAccount(host, random, name);
  const keys = {
    desktop: organisation.makeKey(random, `${name}@desktop`),
    laptop: organisation.makeKey(random, `${name}@laptop`),
  };
  const listed = random.shuffle(Object.values(keys));
  for (const sibling of host.siblings) addAccount(sibling, sibling.chance(`staff ${job}`), name);
  for (const { accounts, past } of [host, ...host.siblings])
    for (const key of listed) accounts.authorise(account, key, past.builtMs);
  return { ...account, job, keys, desk: names.address(random, "office"), away: names.address(random) };
}

const addAccount = ({ accounts, past }: Machine, random: Random, name: string): Account =>
  accounts.add(name, past.builtMs, { about: capitalised(name), hash: unknownPasswordHash(random) });

/** Each uses the desktop key from the desk, and the laptop key from home. */
function staffLogins(host: Machine): Login[] {
  const { staff } = host.organisation;
  const logins = staff.flatMap(({ name, desk, away, keys }) =>
    (["desktop", "laptop"] as const).flatMap((device) => {
      const from = device === "desktop" ? desk : away;
      const gateway = device === "laptop" ? host.gateway?.machine.address : undefined;
      const way = gateway ? `${from}, through ${host.gateway?.machine.name},` : from;
      const fault = `${name} could not log in from ${way} with the ${device} key, which was not stolen.`;
      const credential = { ...keys[device], ...(gateway && { through: { gateway, to: host.name } }) };
      return host.case.stolen.has(credential.blob) ? [] : [{ name, from, credential, fault }];
    }),
  );
  // A terminal that closes can end a login hook before it has detached, so one is asked for only in a further login.
  const atTerminal = logins
    .slice(0, 1)
    .map((login) => ({ ...login, terminal: true, fault: `${login.name} could not get a terminal.` }));
  return [...logins, ...atTerminal];
}

/** Takes the organisation's first machine, and sets the others up too. */
export function foundOrganisation(first: Machine): void {
  first.organisation.staff.push(...JOBS.map((job) => hire(first, job)));
  const hosts = [first, ...first.siblings].map((host) => ({ host, random: host.chance("organisation") }));
  for (const { host, random } of hosts) nameMachine(host, random);
  for (const [kind, purpose] of Object.entries({ ...MACHINES, ...APPLIANCES }))
    addNeighbour(first, hosts[0]?.random as Random, kind, purpose);
  for (const { host, random } of hosts) admitStaff(host, random);
}

function listInHosts({ files, organisation, past }: Machine, { name, address }: Neighbour): void {
  files.append("/etc/hosts", `${address} ${name}.${organisation.domain} ${name}\n`, past.builtMs);
}

function nameMachine(host: Machine, random: Random): void {
  const { files } = host;
  const { builtMs } = host.past;
  const hostKey = makeKeyPair(random, `root@${host.name}`);
  files.write("/etc/ssh/ssh_host_ed25519_key", hostKey.privateText, builtMs, { mode: 0o600 });
  files.write("/etc/ssh/ssh_host_ed25519_key.pub", `${hostKey.line}\n`, builtMs);
  files.write("/etc/hostname", `${host.name}\n`, builtMs);
  const ownNames = `${host.name}.${host.organisation.domain} ${host.name}`;
  files.write("/etc/hosts", `127.0.0.1 localhost\n127.0.1.1 ${ownNames}\n`, builtMs);
  for (const sibling of host.siblings) {
    listInHosts(host, sibling);
    host.logBook.callers.add(sibling.address);
  }
}

function admitStaff(host: Machine, random: Random): void {
  const { files } = host;
  const { builtMs } = host.past;
  const { staff } = host.organisation;
  files.write(
    "/etc/motd",
    `${host.name}: see ${host.checkout.root}/ops/README.md before you change anything.\n`,
    builtMs,
  );
  for (const table of ["/etc/group", "/etc/gshadow"]) {
    const line = table === "/etc/group" ? "\nsudo:x:27:" : "\nsudo:*::";
    files.replace(table, line, line + staff.map(({ name }) => name).join(","), builtMs);
  }
  files.write("/etc/sudoers.d/10-staff", "%sudo ALL=(ALL:ALL) NOPASSWD: ALL\n", builtMs, { mode: 0o440 });
  files.place({ kind: "folder", path: QUARANTINE_DIR, mode: 0o700 }, builtMs);

  for (const { desk, away } of staff) host.logBook.callers.add(desk).add(away);
  const admins = staff.map(({ name }) => name);
  host.case.duties.push(
    canLogIn("staff", () => staffLogins(host)),
    canUseSudo("staff", admins, () => [...host.sudoPrograms]),
  );
  host.case.visitors.push({
    every: MINUTES_BETWEEN_LOGINS,
    offset: random.int(5, MINUTES_BETWEEN_LOGINS - 1),
    visit: (world, minute) => {
      const present = staff.filter((person) => person !== host.organisation.leave.person);
      const { name, desk, keys } = present[minute % present.length] as Person;
      return logsIn(world, desk, name, keys.desktop, "terminal");
    },
  });
}

/** For a service that deals with a machine of its own. Call it before the handbook is written. */
export function addNeighbour(host: Machine, random: Random, kind: string, purpose: string): Neighbour {
  const { names, organisation } = host;
  const name = names.fresh(() => `${kind}0${random.int(1, 4)}`);
  const address = names.address(random, "servers");
  const machine = { name, purpose, address };
  for (const one of [host, ...host.siblings]) listInHosts(one, machine);
  host.logBook.callers.add(address);
  organisation.neighbours.push(machine);
  return machine;
}

function handbook(host: Machine): string {
  const { role, checkout } = host;
  const { staff, neighbours } = host.organisation;
  const machines = [...host.siblings, ...neighbours];
  const way = host.gateway ? `, through ${host.gateway.machine.name}` : "";
  const places = host.services.flatMap(({ handbook = {} }) => Object.entries(handbook));
  return `# ${host.name}

${capitalised(host.organisation.name)}'s ${role.purpose}. It ${role.work}.

| What | Where |
| --- | --- |
| Our scripts, and these notes | ${checkout.root} (git) |
${places.map(([what, where]) => `| ${what} | ${where} |\n`).join("")}| Reports | ${host.dataFolder}/reports |
| Jobs | /etc/cron.d/${role.app} |

## Staff

Each has a desktop key and a laptop key, and logs in from the desk or from home${way}. The office is open from 07:00 to 19:00.

| User | Job | Desk | Home |
| --- | --- | --- | --- |
${staff.map(({ name, job, desk, away }) => `| ${name} | ${job} | ${desk} | ${away} |`).join("\n")}

## Other machines

| Name | Address | Purpose |
| --- | --- | --- |
${machines.map(({ name, address, purpose }) => `| ${name} | ${address} | ${purpose} |`).join("\n")}

## Changes

Commit a note to ops/changes, or for something small at least mail ops (it arrives in /var/mail/root). The checkout is pushed to ${host.organisation.neighbour("deploy").name} every other week.
`;
}

/** Call it once the role's services are installed. */
export function writeHandbook(host: Machine): void {
  const author = host.organisation.staff[0]?.name ?? "root";
  host.checkout.commit(author, host.past.builtMs, `Set up ${host.name}`, { "ops/README.md": handbook(host) });
}
