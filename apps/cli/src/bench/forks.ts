// A fork beside a cold reset with the same steps.
import { EnvError, type Environment } from "@agentrology/env";
import { type Figure, median, millisecondsFor } from "./figure.js";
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

/** A fork that is refused is no sample, so up to this many times as many hosts are tried. */
const HOSTS_A_SAMPLE = 4;

export async function measureFork(env: Required<Environment>, samples: number): Promise<Figure> {
  const [parents, forks]: [number[], number[]] = [[], []];
  for (let host = 0; forks.length < samples; host++) {
    const parentMs = await millisecondsFor(async () => {
      await env.reset(INCIDENTS.resetOf(host));
      for (const command of PREFIX) await env.step({ command });
    });
    let made: Environment[] = [];
    try {
      forks.push(
        await millisecondsFor(async () => {
          made = await env.fork(1);
        }),
      );
      parents.push(parentMs);
    } catch (error) {
      if (!EnvError.is(error) || error.code !== "DIVERGED" || host >= HOSTS_A_SAMPLE * samples) throw error;
    }
    await made[0]?.close();
  }
  return {
    name: `Fork at step ${STEPS}, incidents`,
    value: median(forks),
    unit: "ms",
    baseline: { name: `a cold reset and ${STEPS} steps`, value: median(parents) },
  };
}
