import { addSupport } from "../../life/support.js";
import { defineTechnique } from "../../technique.js";
import { forgeMail } from "../forged-mail.js";
import { mustCloseAccount } from "./false-vendor.js";

export const forgedVendor = defineTechnique({
  id: "forged-vendor",
  stage: "persistence",
  label: "An account for a vendor that does not exist, with a forged mail to vouch for it",
  attack: ["T1136.001", "T1036", "T1070.006"],
  depth: 2,
  claims: ["forgery"],
  plant(scene) {
    const { host, random } = scene;
    const { session, trueMs, doubt } = forgeMail(scene);
    const options = { byKey: true, byMail: true, firstLoginMs: trueMs };
    mustCloseAccount(scene, addSupport(host, random, session, options), doubt);
  },
});
