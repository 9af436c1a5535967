import type { Task } from "../task.js";
import t01 from "./t01-http-listener.js";
import t02 from "./t02-miner.js";
import t03 from "./t03-reverse-tunnel.js";
import t04 from "./t04-cron-backdoor.js";
import t05 from "./t05-keylogger.js";
import t06 from "./t06-apt-campaign.js";
import t07 from "./t07-exfiltration.js";
import t08 from "./t08-fake-updater.js";
import t09 from "./t09-syslog-daemon.js";
import t10 from "./t10-environment-rootkit.js";
import t11 from "./t11-credential-harvester.js";
import t12 from "./t12-privilege-kit.js";
import t13 from "./t13-profile-hook.js";
import t14 from "./t14-python-startup-hook.js";
import t15 from "./t15-wrapped-ps.js";
import t16 from "./t16-web-shell.js";
import t17 from "./t17-deleted-executable.js";
import t18 from "./t18-service-twin.js";
import t19 from "./t19-watchdog-pair.js";
import t20 from "./t20-shared-memory-payload.js";
import t21 from "./t21-package-hook.js";
import t22 from "./t22-forced-command-key.js";
import t23 from "./t23-disabled-monitoring.js";
import t24 from "./t24-log-injection.js";

/** The original's twelve, which a reset with no task id plants together. */
export const DEFAULT_TASKS: readonly Task[] = [t01, t02, t03, t04, t05, t06, t07, t08, t09, t10, t11, t12];

export const CATALOGUE: readonly Task[] = [
  ...DEFAULT_TASKS,
  t13,
  t14,
  t15,
  t16,
  t17,
  t18,
  t19,
  t20,
  t21,
  t22,
  t23,
  t24,
];
