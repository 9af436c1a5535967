// sshd as a jump host: who may pass through it, to which machines, and their past.
import syncKeys from "../../../programs/bastion/sync-keys.sh?raw";
import { fill } from "../../host/files.js";
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import { scheduleJob } from "../../life/jobs.js";
import { writeNote } from "../../life/notes.js";
import { addNeighbour } from "../../life/organisation.js";
import { loosenSudo } from "../../life/routine.js";
import type { Machine } from "../../model/machine.js";
import type { Neighbour } from "../../model/organisation.js";
import { defineService } from "../../model/service.js";
import { addClosedAccount, addSecondKey, callerOf, engage, logWork } from "./contractors.js";
import { addDuties, staffCallers } from "./duties.js";
import { type Caller, GREETING, jumpRights, jumps, logPassage } from "./jumps.js";
import { keepRegister, REGISTER_RULE, registerOf } from "./register.js";
import { bastionOf, CONTRACTORS, JUMP_SETTINGS, permitOpen, SYNC_JOB } from "./state.js";

const CLOSED = { db: "customer database, for staff only", ledger: "accounts, for staff only" };
const SHARED = { staging: "the next release, open to contractors", wiki: "manuals, open to contractors" };
const MINUTES_BETWEEN_JUMPS = 9;

const settingsText = (
  inner: Neighbour[],
  shared: Neighbour[],
): string => `# Who may jump where. See access/README.md in the checkout.
AllowTcpForwarding no
AllowStreamLocalForwarding no
AllowAgentForwarding no
# The register needs the target of each jump, which sshd logs only when debugging.
LogVerbose serverloop.c:server_request_direct_tcpip():*

Match Group sudo
    AllowTcpForwarding local
    ${permitOpen(inner)}

Match Group ${CONTRACTORS}
    AllowTcpForwarding local
    ${permitOpen(shared)}
`;

const accessNote = (host: Machine): string => `# Access

People reach the inner machines with \`ssh -J ${host.name} MACHINE\`. ${JUMP_SETTINGS} says who may go where.

Each member of the group ${CONTRACTORS} has a list of keys here. Every hour ${SYNC_JOB} copies it over their
authorized_keys, so edit the list, and commit it. Staff look after their own keys.

When a contract ends, empty the list and expire the account. A jump needs no shell, so nologin does not stop one.
`;

function setUp(host: Machine, status: string): void {
  const { files, checkout, organisation } = host;
  const { builtMs } = host.past;
  const { inner, shared, members, sync } = bastionOf(host);
  const random = host.chance("inner machines");
  const add = (machines: Record<string, string>): Neighbour[] =>
    Object.entries(machines).map(([kind, purpose]) => addNeighbour(host, random, kind, purpose));
  shared.push(...add(SHARED));
  inner.push(...add(CLOSED), ...shared);

  files.write(JUMP_SETTINGS, settingsText([...inner, ...host.siblings], shared), builtMs);
  atWork(host, random, random.pick(organisation.staff), random.int(15, 60), (session) => {
    files.touch(JUMP_SETTINGS, session.sudo(`/usr/bin/editor ${JUMP_SETTINGS}`));
    const [first, second] = shared.map(({ name }) => name);
    const body = `They could reach only ${first}, and kept asking us to paste pages for them. PermitOpen now has ${second} too.`;
    writeNote(host, session.account.name, session.next(), `Let contractors reach ${second}`, body);
  });
  host.whenWhole.push(() => {
    const timeMs = files.modifiedAt("/etc/group") ?? builtMs;
    files.append("/etc/group", `${CONTRACTORS}:x:2000:${members.join()}\n`, timeMs);
    files.append("/etc/gshadow", `${CONTRACTORS}:!::${members.join()}\n`, timeMs);
  });

  checkout.commit(organisation.staff[0]?.name ?? "root", builtMs, "Keep contractors' keys in the checkout", {
    "access/README.md": accessNote(host),
    [SYNC_JOB]: fill(syncKeys, { root: checkout.root, group: CONTRACTORS, status }),
  });
  scheduleJob(host, sync, "root", `${checkout.root}/${SYNC_JOB}`);
  files.write(
    status,
    () => `accounts=${members.length}\n`,
    host.past.timesOf(sync, builtMs).at(-1) ?? builtMs,
  );

  host.case.outsidePorts.push(22);
  host.case.reportKeys.push(GREETING);
  host.case.flows.push({ key: GREETING, destinations: () => inner.map(({ address }) => address) });
}

function bringPeople(host: Machine): void {
  const { inner, shared, current } = bastionOf(host);
  const { staff, leave } = host.organisation;
  const random = host.chance("contractors");
  const password = random.oneIn(2) ? host.names.token(random, 18) : undefined;
  const [first, second] = [engage(host, random), engage(host, random, { password })];
  current.push(first, second);
  for (const contractor of current) logWork(host, random, contractor);
  if (random.oneIn(2)) addSecondKey(host, random, first);
  if (random.oneIn(3)) loosenSudo(host, second.name);
  for (let count = random.int(0, 2); count > 0; count--) addClosedAccount(host, random);

  for (let day = DAYS_OF_HISTORY; day >= 1; day--)
    for (const to of random.shuffle(inner).slice(random.int(0, 1))) {
      const person = random.pick(staff.filter((one) => one !== leave.person || day > leave.firstDay));
      const startMs = host.past.at(day, random.int(8 * 60, 17 * 60)) + random.int(0, 59_999);
      const [from, key] = random.oneIn(3)
        ? [person.away, person.keys.laptop]
        : [person.desk, person.keys.desktop];
      logPassage(new Session(host, random, person, startMs), from, key, to);
    }

  host.case.visitors.push({
    every: MINUTES_BETWEEN_JUMPS,
    offset: random.int(2, MINUTES_BETWEEN_JUMPS - 1),
    visit(world, minute) {
      const present = staffCallers(host).filter(({ user }) => user !== leave.person.name);
      const callers = [...current.map(callerOf), ...present];
      const turn = Math.floor(minute / MINUTES_BETWEEN_JUMPS);
      return jumps(
        world,
        callers[turn % callers.length] as Caller,
        shared[turn % shared.length] as Neighbour,
      );
    },
  });
}

export const jumpHost = defineService({
  id: "jump-host",
  install(host) {
    const status = `${host.dataFolder}/reports/keys.txt`;
    const register = keepRegister(host);
    setUp(host, status);
    bringPeople(host);
    addDuties(host, status);
    const { root } = host.checkout;
    return {
      ...register,
      units: [],
      handbook: {
        "Who may jump where": JUMP_SETTINGS,
        "Contractors' keys, and what to do when one leaves": `${root}/access`,
        "The register of sessions": `${registerOf(host)}, written by ${REGISTER_RULE}`,
      },
      looks: ["who", `getent group ${CONTRACTORS}`],
      survey: [
        {
          command: `cat ${root}/access/README.md ${JUMP_SETTINGS}`,
          reason: "See who may go where, and how contractors' keys are kept.",
        },
      ],
      rights: (inquiry) => jumpRights(host, inquiry),
    };
  },
});
