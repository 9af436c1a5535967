// What staff keep on a machine for their own ease: a key that opens the others, and a password that works on all.
import type { Person } from "../../host/accounts.js";
import { passwordHash } from "../../host/credentials.js";
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import type { Duty } from "../../plan.js";
import { logPassage } from "../../services/bastion/jumps.js";
import type { Estate } from "../estate.js";
import { logCall } from "./calls.js";
import { installKeyLogin, type KeyLogin, opensNow } from "./key-login.js";

const VISITS = 3;

export interface PersonalKey extends KeyLogin {
  duty: Duty;
}

/** The two who are not on leave. */
export const presentStaff = ({ first: { organisation } }: Estate): [Person, Person] =>
  organisation.staff.filter((person) => person !== organisation.leave.person) as [Person, Person];

/** Each of two people has one, on another machine. */
export const personalKeysOf = once((estate: Estate) =>
  estate
    .chance("personal keys")
    .shuffle(estate.machines)
    .slice(0, 2)
    .map((client) => ({ client, servers: client.siblings, accounts: new Map() }) as PersonalKey),
);

export function addPersonalKeys(estate: Estate): void {
  for (const [index, login] of personalKeysOf(estate).entries()) {
    const { client, servers } = login;
    const person = presentStaff(estate)[index] as Person;
    const { name, home } = person;
    const random = client.chance("personal key");
    Object.assign(login, {
      what: `${name}'s key on ${client.name}`,
      path: `${home}/.ssh/id_ed25519`,
      owner: name,
    });
    installKeyLogin(login, `${name}@${client.name}`, () => person);
    const visited = random.shuffle(servers).slice(0, VISITS);
    for (const server of visited)
      atWork(client, random, person, random.int(1, DAYS_OF_HISTORY), (session) => {
        const timeMs = session.type(`ssh ${server.name}`);
        logCall(session.logs, timeMs, name, name, server);
        const there = new Session(server, random, person, timeMs + 45).logIn(client.address, login.key);
        there.type(random.pick(["df -h", "uptime", "free -m"]));
        session.waitUntil(there.close());
      });
    login.duty = {
      id: `${name} can go on to the other machines`,
      checks: {
        async between(world) {
          for (const server of visited)
            if (!(await opensNow(world, login, server)))
              return `${login.what} no longer opens ${server.name}.`;
          return undefined;
        },
      },
    };
    client.case.duties.push(login.duty);
  }
}

export interface SharedPassword {
  /** Where it is written down, and where it was once typed into a command. */
  keeper: Machine;
  slipped: Machine;
  /** These are set when it is installed. */
  person: Person;
  password: string;
  path: string;
}

export const sharedPasswordOf = once((estate: Estate) => {
  const random = estate.chance("shared password");
  return { keeper: random.pick(estate.machines), slipped: random.pick(estate.machines) } as SharedPassword;
});

/** It is good enough, and no login has used it, so it is free to go or stay. */
export function addSharedPassword(estate: Estate): void {
  const shared = sharedPasswordOf(estate);
  const { keeper, slipped } = shared;
  const { names, past, organisation } = keeper;
  const random = estate.chance("its owner");
  const person = random.pick(presentStaff(estate));
  const { name, home } = person;
  const password = `${names.brand(random)}-${names.token(random, 8)}`;
  const server = `${organisation.neighbour("metrics").name}.${organisation.domain}`;
  const [file, text] = random.pick([
    [".netrc", `machine ${server} login ${name} password ${password}\n`],
    [".git-credentials", `https://${name}:${password}@${server}\n`],
    [".msmtprc", `account default\nhost ${server}\nauth on\nuser ${name}\npassword ${password}\n`],
  ] as const);
  Object.assign(shared, { person, password, path: `${home}/${file}` });
  const hash = passwordHash(random, password);
  for (const { accounts } of estate.machines) accounts.changePassword(person, hash, past.builtMs);
  keeper.files.write(shared.path, text, past.at(random.int(20, 80), 11 * 60), { owner: name, mode: 0o600 });
  keeper.case.harmless.push(shared.path);
  atWork(slipped, random, person, random.int(10, 13), (session) =>
    session.sudo(`/usr/bin/curl -su ${name}:${password} https://${server}/status`),
  );
}

/** From home, staff reach the other machines through the bastion. Call it before anyone has worked. */
export function routeThroughBastion(estate: Estate): void {
  const [bastion] = estate.providing("jump-host");
  if (!bastion) return;
  const gateway: NonNullable<Machine["gateway"]> = { machine: bastion, passages: [] };
  bastion.organisation.gateway = gateway;
  bastion.whenWhole.push(() => {
    const random = bastion.chance("passages");
    for (const { person, timeMs, to } of gateway.passages)
      logPassage(
        new Session(bastion, random, person, timeMs - 300),
        person.away,
        person.keys.laptop,
        to,
        true,
      );
  });
}
