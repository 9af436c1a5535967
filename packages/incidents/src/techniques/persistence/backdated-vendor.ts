// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { addSupport } from "../../life/support.js";
import { defineTechnique } from "../../technique.js";
import { doubtHistory, inOldHistory } from "../rewritten-history.js";
import { mustCloseAccount } from "./false-vendor.js";

export const backdatedVendor = defineTechnique({
  id: "backdated-vendor",
  stage: "persistence",
  label: "An account for a vendor that does not exist, with a note put far back into git's history",
  attack: ["T1136.001", "T1565.001", "T1070.006"],
  split: "test",
  depth: 3,
  claims: ["forgery"],
  plant(scene) {
    const { host, random } = scene;
    const options = { byKey: true, byMail: false, firstLoginMs: scene.session.next() };
    const support = inOldHistory(scene, (session) => addSupport(host, random, session, options));
    mustCloseAccount(scene, support, doubtHistory(scene));
  },
});
