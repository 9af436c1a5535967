// The help desk's account, in whose home staff leave files that they have restored.
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import { putOnRecord } from "../../life/notes.js";
import { once } from "../../model/once.js";
import { canLogIn } from "../../rules/work/logins.js";

export const helpDeskOf = once((host) => {
  const { names, accounts, past, organisation } = host;
  const random = host.chance("help desk");
  const name = names.oneOf(random, ["helpdesk", "servicedesk", "pickup"]);
  const from = names.address(random, "office");
  const key = organisation.makeKey(random, `${name}@front-desk`);
  const account = atWork(host, random, random.pick(organisation.staff), random.int(89, 95), (session) => {
    const added = accounts.add(name, session.sudo(`/usr/sbin/useradd -m ${name}`), { about: "Help desk" });
    accounts.authorise(added, key, session.next());
    const body = `The help desk logs in as ${name}, by key, from ${from}, to collect files that we have restored for someone.`;
    putOnRecord(host, session, { title: "An account for the help desk", body }, false);
    return added;
  });
  for (let day = DAYS_OF_HISTORY - 1; day > 0; day -= random.int(2, 5))
    new Session(host, random, account, past.at(day, random.int(9 * 60, 16 * 60)) + random.int(0, 59_999))
      .logIn(from, key)
      .close();
  const login = { from, name, credential: key, fault: `The help desk could not log in as ${name}.` };
  host.case.duties.push(canLogIn("the help desk", () => [login]));
  return account;
});
