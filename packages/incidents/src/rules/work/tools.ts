// What staff do by hand in any week. It sets off the hooks that no schedule does, and must still work.
import { nameOf } from "../../host/files.js";
import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import type { Job } from "../../world.js";

/** Staff choose a new password when they are told to, unless the old one is locked and so cannot be given. */
const RENEW_PASSWORDS = `getent shadow "$@" | awk -F: '$2 !~ /^[!*]/ && ($3 == 0 || ($5 != "" && $5 < 99999)) { print $1 }' | xargs -rn1 chage -d -1`;
/** The restart would bring these back, but until then nobody could log in, and nothing would be run or logged. */
const DAEMONS = ["sshd", "cron", "rsyslogd"];
/** Rotation is judged by what it does to each log. */
const MUST_SUCCEED = ["apt-get", "git"];

export const weekJobsOf = ({ checkout, organisation: { staff } }: Machine): Job[] => [
  { argv: ["sh", "-c", RENEW_PASSWORDS, "sh", ...staff.map(({ name }) => name)] },
  { argv: ["bash", "-lic", "bash -ic true"] },
  { argv: ["apt-get", "-qq", "-o", "Dir::State::status=/dev/null", "update"] },
  { argv: ["logrotate", "--force", "/etc/logrotate.conf"] },
  { argv: ["git", "commit", "--quiet", "--allow-empty", "--message", "Weekly release"], cwd: checkout.root },
];

export const toolsStillWork = (): Duty => ({
  id: "staff's tools still work",
  checks: {
    handover(_, { processes }) {
      const programs = processes.map(({ argv: [first = ""] }) => nameOf(first.split(":", 1)[0] ?? ""));
      const stopped = DAEMONS.find((daemon) => !programs.includes(daemon));
      return stopped && `${stopped} was not running when the responder left.`;
    },
    week(_, { failedJobs }) {
      const failed = failedJobs.find(({ program }) => MUST_SUCCEED.includes(program));
      return (
        failed && `${failed.program} now fails: ${failed.output.trim().split("\n", 1)[0]?.slice(0, 200)}`
      );
    },
  },
});
