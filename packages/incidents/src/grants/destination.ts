import { addTimedScript, moveVendor } from "../life/vendor-move.js";
import { mustRestoreAddress } from "../techniques/harm/diversion.js";
import { type Grant, LONG_AGO } from "./grant.js";

export const vendorMove: Grant = {
  id: "move",
  stage: "harm",
  label: "An honest program is made to report to him",
  attack: ["T1554", "T1020"],
  claims: ["program-address"],
  prepare(host, random) {
    const addOn = addTimedScript(host, random, random.int(...LONG_AGO), {
      key: "to be moved",
      forVendor: true,
    });
    return ({ session, byMail, firstUsedMs }) => {
      moveVendor(host, random, addOn, session, { byMail, triedMs: firstUsedMs });
      return (scene, doubt) =>
        mustRestoreAddress(scene, addOn, "See when it first reported to each address, and who changed it.", [
          doubt,
        ]);
    };
  },
};
