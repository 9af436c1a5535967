// What the runner made of the past's pushes: its jobs, their logs and the releases.
import type { Logs } from "../../host/logs.js";
import { MINUTE_MS } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { LOOPBACK } from "../../world.js";
import type { Revision } from "./repository.js";
import { BUILD_LOGS, FORGE, gitOf, RELEASES, RUNNER_PERIOD, runnerOf, SPOOL, UNIT } from "./state.js";

export const OWN_RUNNER = "local";

export const logInCoordinator = (logs: Logs, timeMs: number, message: string): void =>
  logs.syslog("system", timeMs, { tag: FORGE, unit: UNIT, pid: 1841 }, message);

const tipAt = (history: Revision[], timeMs: number): Revision =>
  history.findLast((revision) => revision.timeMs <= timeMs) as Revision;

/** Returns the name of the release. */
function writeBuild(host: Machine, number: number, timeMs: number): string {
  const { history, product } = gitOf(host);
  const { id, texts } = tipAt(history.product, timeMs);
  const name = `${product.name}-${number}.js`;
  // The shell prints each line as it reads it.
  const library = tipAt(history.library, timeMs).texts.get("bundle.sh");
  const lines = texts.get("build.sh")?.replace(/^\. .*\n/m, (line) => line + library);
  const log = `Job ${number}: ${product.name} at ${id}\n${lines}${name}\nPassed\n`;
  host.files.write(`${BUILD_LOGS}/${number}.log`, log, timeMs + 400, { owner: "runner" });
  const sources = [...texts.keys()].filter((path) => path.startsWith("src/")).sort();
  const bundle = `// ${id}\n${sources.map((path) => texts.get(path)).join("")}`;
  host.files.write(`${RELEASES}/${product.name}/${name}`, bundle, timeMs + 300, { owner: FORGE });
  logInCoordinator(host.logs, timeMs + 300, `release ${name} published from ${LOOPBACK}`);
  return name;
}

/** Call it once the repositories are written. */
export function writeBuilds(host: Machine): void {
  const { files, past, logs } = host;
  const { history, product } = gitOf(host);
  const periodMs = RUNNER_PERIOD.minutes * MINUTE_MS;
  const runs = history.product.flatMap(({ push, timeMs }) =>
    push && timeMs > past.startMs ? Math.ceil(timeMs / periodMs) * periodMs + 1900 : [],
  );
  const jobs = [
    ...[...new Set(runs)].map((timeMs) => ({ timeMs, logs, runner: OWN_RUNNER, from: LOOPBACK })),
    ...runnerOf(host).foreignJobs,
  ].sort((a, b) => a.timeMs - b.timeMs);

  let number = host.chance("job numbers").int(110, 160);
  let latest = { target: "", timeMs: 0 };
  for (const { timeMs, logs, runner, from } of jobs) {
    number++;
    logInCoordinator(
      logs,
      timeMs,
      `job ${number} of ${product.name} went to ${runner} at ${from} with release_token`,
    );
    if (runner === OWN_RUNNER) latest = { target: writeBuild(host, number, timeMs), timeMs };
  }
  const path = `${RELEASES}/${product.name}/latest.js`;
  files.place({ kind: "link", path, target: latest.target, owner: FORGE }, latest.timeMs);
  files.write(`${SPOOL}/last-job`, `${number}\n`, jobs.at(-1)?.timeMs ?? 0, { owner: FORGE });
}
