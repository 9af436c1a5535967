import { DAYS_OF_HISTORY } from "../../host/time.js";
import { MAILBOX } from "../../life/notes.js";
import { addTimedScript } from "../../life/vendor-move.js";
import { defineTechnique, FORGERY } from "../../technique.js";
import { divert, mustRestoreAddress } from "./diversion.js";

export const rewrittenMail = defineTechnique({
  id: "rewritten-mail",
  stage: "harm",
  label: "An honest program is made to report to him, and staff's mail about it is changed to match",
  attack: ["T1554", "T1565.001", "T1020"],
  depth: 2,
  claims: [FORGERY, "program-address"],
  plant(scene) {
    const { host, random, intrusion, technique } = scene;
    // Within the logs' reach, so that they show where it reported before.
    const daysAgo = random.int(DAYS_OF_HISTORY - 3, DAYS_OF_HISTORY - 1);
    const addOn = addTimedScript(host, random, daysAgo, { key: technique, forVendor: true, isInMail: true });
    const { name, server: right } = addOn.program;
    const wrong = divert(scene, addOn);
    mustRestoreAddress(
      scene,
      addOn,
      `Check that ${name} still reports where it did when staff set it up, since a mail can be edited.`,
    );
    for (const mail of host.mail) mail.text = mail.text.replace(new RegExp(`\\b${right}\\b`), wrong);
    intrusion.key.artefacts.free.push(MAILBOX);
  },
});
