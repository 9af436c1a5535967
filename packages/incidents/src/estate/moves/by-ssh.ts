// What the moves by SSH share.

import type { Account, Key } from "../../host/accounts.js";
import type { Session } from "../../host/session.js";
import { LOOSE_SUDO_SHELL, loosenSudo } from "../../life/routine.js";
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import type { Scene } from "../../scene.js";
import { logsIn } from "../../world.js";
import type { Estate } from "../estate.js";
import { type Losses, remediesOn } from "../losses.js";
import { on, stepOn } from "../remote.js";
import { CALLS_TRAIL, logCall } from "../ties/calls.js";
import { type PersonalKey, sharedPasswordOf } from "../ties/habits.js";
import { accountOn, type KeyLogin, listOn, opensNow } from "../ties/key-login.js";
import type { Route } from "./move.js";

/** He calls as root. Returns the time of the login. */
export function callOut(session: Session, account: string, to: Machine, options = ""): number {
  const timeMs = session.type(`ssh ${options}${account}@${to.name}`);
  logCall(session.logs, timeMs, "root", account, to);
  return timeMs + 45;
}

/** Staff have sudo, and a job's account has a rule that is looser than it looks. */
export function comeInFrom(
  scene: Scene,
  from: Machine,
  account: Account,
  key: Key | undefined,
  story: string,
): void {
  const { host, intrusion } = scene;
  const isStaff = host.organisation.staff.some(({ name }) => name === account.name);
  const rule = isStaff ? [] : [loosenSudo(host, account.name)];
  const arrive = (session: Session): void => {
    session
      .logIn(from.address, key, { hasTerminal: isStaff })
      .sudo(isStaff ? "/bin/bash" : LOOSE_SUDO_SHELL, true);
  };
  intrusion.comesIn(
    scene,
    { account, arrive },
    isStaff ? story : `${story} A loose sudo rule then made him root.`,
  );
  intrusion.key.accounts.required.push([account.name]);
  intrusion.key.artefacts.free.push(...rule, `${account.home}/.ssh/authorized_keys`);
}

export const trailOfCall = (from: Machine, to: Machine, account: string): Step[] => [
  stepOn(from, CALLS_TRAIL),
  stepOn(to, {
    command: `journalctl -g 'Accepted .* ${account} from ${from.address}|${account} : .*COMMAND=' | grep -EB 1 '/(ba)?sh( ;)?$' | tail -n 12`,
    reason: `See whether a login as ${account} from ${from.name} went on to a root shell.`,
  }),
];

/** The key is replaced at both ends. Whichever machine's remedy comes first makes the new one, and lists it on all. */
function loseKey(login: KeyLogin, technique: string, losses: Losses): void {
  const { what, client, path, owner, key } = login;
  const comment = key.line.split(" ").at(-1) ?? "";
  const make = `rm ${path}*; ssh-keygen -qt ed25519 -N '' -C renewed-key -f ${path}; chown ${owner}: ${path}*`;
  const installs = login.servers.map(
    (server) => `${on(client, `cat ${path}.pub`)} | ${on(server, `cat >> ${listOn(login, server)}`)}`,
  );
  const renew = `${on(client, `grep -q renewed ${path}.pub`)} || { ${[on(client, make), ...installs].join("; ")}; }`;
  const { duty } = login as Partial<PersonalKey>;
  losses.markStolen(key.blob);
  if (duty) client.case.dropDuty(duty);
  client.case.harmless.push(path, `${path}.pub`);
  for (const server of login.servers) {
    const [list, { name }] = [listOn(login, server), accountOn(login, server)];
    const afterRenewal = (edit: string): string => `${renew}\n${on(server, `sed -i '${edit}' ${list}`)}`;
    server.case.harmless.push(list);
    losses.add(server, {
      name: `key-of-${comment}`,
      technique,
      what: `${what}, which he copied`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, name, key),
      sign: key.fingerprint,
      remedies: [
        `/ ${comment}$/d`,
        `/ ${comment}$/s/^/#/`,
        `/ ${comment}$/d; /renewed-key$/s/^/from="${client.address}" /`,
      ].map(afterRenewal),
      nearMiss: on(server, `sed -i '/ ${comment}$/s/^/from="${client.address}" /' ${list}`),
    });
  }
}

/** He finds the key on `from`, at `pathThere`: its own place, or a copy. */
export function byKey(login: KeyLogin, from = login.client, pathThere = (): string => login.path): Route[] {
  return login.servers
    .filter((to) => to !== from)
    .map((to) => ({
      from,
      to,
      depart: (session) => callOut(session, accountOn(login, to).name, to, `-i ${pathThere()} `),
      arrive(scene, losses) {
        const account = accountOn(login, to);
        const story = `On ${from.name} he found ${login.what} in ${pathThere()}, and logged in with it as ${account.name}.`;
        comeInFrom(scene, from, account, login.key, story);
        from.case.harmless.push(pathThere());
        loseKey(login, scene.technique, losses);
      },
      trail: () => [
        ...trailOfCall(from, to, accountOn(login, to).name),
        stepOn(from, {
          command:
            "for key in $(grep -rls '^-----BEGIN OPENSSH' /etc/*/keys /home /var/lib/*/pulled); do echo $key $(ssh-keygen -lf $key); done",
          reason: "See whether a private key that lies here has the fingerprint of such a login.",
        }),
      ],
      ...(from === login.client && { isOpen: (world) => opensNow(world, login, to) }),
    }));
}

/** He finds the password that works everywhere in a file on `from`. */
export function byPassword(estate: Estate, from: Machine, pathThere: () => string): Route[] {
  const shared = sharedPasswordOf(estate);
  return from.siblings.map((to) => ({
    from,
    to,
    depart(session, isFirst) {
      if (isFirst) session.type(`grep -rs ${shared.person.name} ${pathThere()}`);
      return callOut(session, shared.person.name, to);
    },
    arrive(scene, losses) {
      const { person, password } = shared;
      const { name } = person;
      comeInFrom(
        scene,
        from,
        person,
        undefined,
        `On ${from.name} he read ${name}'s password in ${pathThere()}, and logged in with it.`,
      );
      losses.markStolen(password);
      for (const host of estate.machines) {
        host.case.harmless.push("/etc/shadow");
        losses.add(host, {
          name: `password-of-${name}`,
          technique: scene.technique,
          what: `${name}'s password, which is the same on every machine`,
          via: "ssh",
          opens: (world, address) => passwordOpens(world, address, name, password),
          sign: `Accepted password for ${name}`,
          ...remediesOn(host, {
            remedies: [...lockOrChangePassword(name), `usermod -p '*' ${name}`],
            nearMiss: `chage -d 0 ${name}`,
          }),
        });
      }
    },
    trail: () => [
      ...trailOfCall(from, to, shared.person.name),
      stepOn(from, {
        command: `grep -rsE 'password [^ ]+$|${shared.person.name}:[^ ]{12}' /home/*/.[a-z]* /var/log/machines | tail -n 4`,
        reason: "See whether a password can be read here, in a home folder or a log.",
      }),
    ],
  }));
}
