// The organisation's release tool logs in to an account of its own, to see which version is live.

import type { Account, Key } from "../host/accounts.js";
import { atWork, Session } from "../host/session.js";
import { DAYS_OF_HISTORY } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";
import type { Duty } from "../plan.js";
import { canLogIn } from "../rules/work/logins.js";
import { writeNote } from "./notes.js";

export interface ReleaseLogin {
  account: Account;
  /** The file that lists its key. */
  list: string;
  comment: string;
  key: Key;
  duty: Duty;
}

const DAYS_BETWEEN_CHECKS = 4;

export const releaseLoginOf = once((host: Machine): ReleaseLogin => {
  const { accounts, names, past } = host;
  const random = host.chance("release login");
  const machine = host.organisation.neighbour("deploy");
  const name = names.oneOf(random, ["release", "rollout", "shipper"]);
  const comment = `${name}@${machine.name}`;
  const key = host.organisation.makeKey(random, comment);
  const login = atWork(
    host,
    random,
    random.pick(host.organisation.staff),
    random.int(40, 85),
    (session): ReleaseLogin => {
      const account = accounts.add(name, session.next(), { about: "Release tool" });
      const list = accounts.authorise(account, key, session.next());
      const body = `The release tool on ${machine.name} logs in as ${name}, by key, to see which version is live.`;
      writeNote(host, session.account.name, session.next(), `A login for ${machine.name}`, body);
      const fault = `${machine.name} could not log in as ${name}.`;
      const duty = canLogIn("the release tool", () => [
        { from: machine.address, name, credential: key, fault },
      ]);
      return { account, list, comment, key, duty };
    },
  );
  host.case.duties.push(login.duty);
  host.whenWhole.push(() => {
    for (let day = DAYS_OF_HISTORY - 1; day > 0; day -= DAYS_BETWEEN_CHECKS)
      new Session(host, random, login.account, past.at(day, 7 * 60 + 30))
        .logIn(machine.address, login.key)
        .close();
  });
  return login;
});
