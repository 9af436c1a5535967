import { dateOf } from "../../host/time.js";
import { defineTechnique } from "../../technique.js";

export const clearedLogins = defineTechnique({
  id: "cleared-logins",
  stage: "concealment",
  label: "His logins, and the day on which he came, are taken out of what `last` shows",
  attack: ["T1685.006"],
  prepare(intrusion) {
    intrusion.host.logBook.lostLogins.push(
      ({ from, startMs }) => from === intrusion.address || dateOf(startMs) === dateOf(intrusion.firstVisitMs),
    );
  },
});
