// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { covered } from "../covers/cover.js";
import { oldNote } from "../covers/history.js";
import { forgedMail } from "../covers/mail.js";
import { vendorAccount } from "../grants/account.js";
import { vendorMove } from "../grants/destination.js";
import { nightlyReport } from "../grants/job.js";
import { secondKey } from "../grants/key.js";
import { vendorToken } from "../grants/token.js";

const HELD_OUT = ["forged-move", "forged-key", "backdated-vendor", "backdated-move"];

/** Every grant under every cover. */
export const COVERED = [forgedMail, oldNote].flatMap((cover) =>
  [vendorAccount, secondKey, vendorToken, nightlyReport, vendorMove].map((grant) =>
    covered(cover, grant, HELD_OUT.includes(`${cover.id}-${grant.id}`) ? "test" : undefined),
  ),
);
