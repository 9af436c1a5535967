import { defineTechnique } from "../../technique.js";

export const wipedLogs = defineTechnique({
  id: "wiped-logs",
  stage: "concealment",
  label: "His lines are taken out of the text logs",
  attack: ["T1685.006"],
  prepare({ host }) {
    host.logBook.isWiped = true;
  },
});
