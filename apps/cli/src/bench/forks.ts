// A fork beside a cold reset with the same steps.
import type { Environment } from "@agentrology/env";
import type { Figure } from "./figure.js";
import { compare } from "./latency.js";
import { INCIDENTS, type Workload } from "./workloads.js";

const STEPS = 30;
const LOOKS = [
  "ps -eo user,pid,args",
  "cat /etc/crontab /etc/cron.d/*",
  "journalctl -g Accepted -o cat | tail -n 20",
  "ls -l /etc/systemd/system",
  "getent passwd",
  "echo noted >> /root/notes",
];
const PREFIX = Array.from({ length: STEPS }, (_, index) => LOOKS[index % LOOKS.length] as string);

export const PREFIXED: Workload = {
  name: `incidents with a prefix of ${STEPS} commands`,
  resetOf: (index) => ({ ...INCIDENTS.resetOf(index), prefix: PREFIX }),
};

export async function measureFork(env: Required<Environment>, samples: number): Promise<Figure> {
  let host = 0;
  let forks: Environment[] = [];
  const closeForks = (): Promise<unknown> => Promise.all(forks.splice(0).map((fork) => fork.close()));
  // The baseline plays the parent.
  const run = async (): Promise<void> => {
    await env.reset(INCIDENTS.resetOf(host++));
    for (const command of PREFIX) await env.step({ command });
  };
  const fork = async (): Promise<void> => {
    forks = await env.fork(1);
  };
  const baseline = { name: `a cold reset and ${STEPS} steps`, run };
  return compare(`Fork at step ${STEPS}, incidents`, samples, baseline, fork, closeForks).finally(closeForks);
}
