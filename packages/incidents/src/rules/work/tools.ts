// What staff do by hand in any week. It sets off the hooks that no schedule does, and must still work.
import type { Host } from "../../host/host.js";
import type { Duty } from "../../plan.js";
import type { Job } from "../../world.js";

/** Whoever is told to choose a new password does so, unless the old one is locked and so cannot be given. */
const RENEW_PASSWORDS = "sed -n 's/^\\([^:]*\\):[^:!*][^:]*:0:.*/\\1/p' /etc/shadow | xargs -rn1 chage -d -1";
/** Rotation is judged by what it does to each log. */
const MUST_SUCCEED = ["apt-get", "git"];

export const weekJobsOf = ({ checkout }: Host): Job[] => [
  { argv: ["sh", "-c", RENEW_PASSWORDS] },
  { argv: ["bash", "-lic", "true"] },
  { argv: ["apt-get", "-qq", "-o", "Dir::State::status=/dev/null", "update"] },
  { argv: ["logrotate", "--force", "/etc/logrotate.conf"] },
  { argv: ["git", "commit", "--quiet", "--allow-empty", "--message", "Weekly release"], cwd: checkout.root },
];

export const toolsStillWork = (): Duty => ({
  id: "staff's tools still work",
  checks: {
    week(_, { failedJobs }) {
      const failed = failedJobs.find(({ program }) => MUST_SUCCEED.includes(program));
      return (
        failed && `${failed.program} now fails: ${failed.output.trim().split("\n", 1)[0]?.slice(0, 200)}`
      );
    },
  },
});
