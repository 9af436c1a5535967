import { atWork, Session } from "../../host/session.js";
import { dateOf } from "../../host/time.js";
import { drawArrival } from "../../intrusion.js";
import { sendMail } from "../../life/notes.js";
import { guessedPassword } from "../../techniques/way-in/guessed-password.js";
import { stolenKey } from "../../techniques/way-in/stolen-key.js";
import { readRecordsOf } from "../causes.js";
import type { AlertKind } from "../kind.js";

const minuteOf = (timeMs: number): string => new Date(timeMs).toISOString().slice(11, 16);

export const newPlace: AlertKind = {
  id: "login-from-new-place",
  causedBy: [stolenKey, guessedPassword],
  plant({ host, random, daysAgo }) {
    const { staff } = host.organisation;
    const person = random.pick(staff);
    const from = host.names.address(random);
    const body = random.pick([
      `I am at our overseas office tomorrow, so my hours will look odd. Their network goes out through ${from}.`,
      `My line at home is down, and I am on call tomorrow. The router that I have borrowed has the address ${from}.`,
    ]);
    const mailedMs = atWork(host, random, person, daysAgo + 1, (session) => {
      const sentMs = session.next();
      sendMail(host, person.name, sentMs, "Tomorrow", body);
      return sentMs;
    });
    host.case.awayLogins.push({ name: person.name, from, mail: body });
    const timeMs = drawArrival(host, random, daysAgo);
    const session = new Session(host, random, person, timeMs).logIn(from, person.keys.laptop);
    session.type(`systemctl status ${host.units.at(-1) ?? "ssh"}`);
    session.close();
    const minute = `${dateOf(timeMs)} ${minuteOf(timeMs)}`;
    return {
      timeMs,
      detail: person.name,
      names: [from],
      rivals: staff.flatMap(({ desk, away }) => [[desk], [away]]),
      free: [person.name],
      steps: [
        {
          command: `journalctl -g Accepted -S '${minute}:00' | head -n 3`,
          reason: "Find the login at the alert's time.",
        },
        { ...readRecordsOf(host, mailedMs), reason: "Read what staff wrote down on the day before." },
      ],
    };
  },
  sight: ({ firstVisitMs, account }) => ({ timeMs: firstVisitMs, detail: account.name }),
  text: (_, { timeMs, detail }, isNamed) =>
    `The login audit says that on ${dateOf(timeMs)} at ${minuteOf(timeMs)} UTC ${isNamed ? detail : "one of the staff"} logged in from an address that the account had never used.`,
};
