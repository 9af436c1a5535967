// The agent's commands, and the jobs that the environment runs.
import type { Job, JobResult, SiteCalls } from "../../src/site/protocol.js";
import { Capture } from "../capture.js";
import { exitCodeOf, shellInput, TIMEOUT_EXIT_CODE } from "../command.js";
import { findAccount, ROOT } from "./accounts.js";
import { transmitAll, within } from "./events.js";
import { keepFiguresFresh, showFigures } from "./figures.js";
import { follow } from "./follow.js";
import { logJob } from "./journal.js";
import { choosePorts } from "./ports.js";
import { type Child, devNull, type Family, type Launch, table } from "./processes.js";
import { managerIsBusy } from "./services/control.js";
import { settle } from "./settle.js";

const JOB_OUTPUT_BYTES = 16 * 1024;

export const settleArena = (): Promise<void> => settle(undefined, managerIsBusy);

function makePipe(ownEnd: 0 | 1): [read: number, write: number] {
  const pipe = sys.makePipe(ownEnd);
  if (!pipe) throw new Error("No pipe could be made");
  return pipe;
}

function capture(keptBytes: number): Capture {
  const output = new Capture(makePipe(0));
  output.listen(keptBytes);
  return output;
}

async function exitCodeWithin(timeoutMs: number, child: Child, family: Family): Promise<number | null> {
  const status = await within(timeoutMs, child.ended);
  if (status !== null) return exitCodeOf(status);
  await table.killAll(family);
  return null;
}

export function beginCommand(pid: number): Family {
  const family = table.newFamily("command");
  showFigures(table.lastSeen, pid);
  sys.setNextPid(pid);
  choosePorts("command", "command");
  return family;
}

export async function exec(input: SiteCalls["exec"]["input"]): Promise<SiteCalls["exec"]["output"]> {
  const [stdin, script] = makePipe(1);
  const [stdout, stderr] = [capture(input.stdoutBytes), capture(input.stderrBytes)];
  const stdio: Launch["stdio"] = [stdin, stdout.writeEnd, stderr.writeEnd];
  const family = beginCommand(input.pid);
  const shell = table.spawn({ argv: ["/usr/bin/bash"], family, account: ROOT, env: { TERM: "dumb" }, stdio });
  for (const fd of stdio) os.close(fd);
  void transmitAll(script, shellInput(input.command), input.timeoutMs).then(() => os.close(script));

  const exitCode = await exitCodeWithin(input.timeoutMs, shell, family).finally(keepFiguresFresh(input.pid));
  // What the command signalled or started gets to finish reacting before anything else happens.
  await settleArena();
  return {
    exitCode: exitCode ?? TIMEOUT_EXIT_CODE,
    timedOut: exitCode === null,
    stdout: stdout.finish(),
    stderr: stderr.finish(),
  };
}

export function start(job: Job, family: Family, output: number): Child | undefined {
  const account = job.user === undefined ? ROOT : findAccount(job.user);
  if (!account) return undefined;
  if (job.pid) sys.setNextPid(job.pid);
  const child = table.spawn({ ...job, family, account, stdio: [devNull, output, output] });
  if (job.log) logJob(job.log, account, child);
  return child;
}

/** One at a time, so that PIDs and ports repeat from run to run. */
export async function launch({ jobs }: SiteCalls["launch"]["input"]): Promise<null> {
  for (const job of jobs) {
    await follow(() => {
      choosePorts(`${job.argv}`);
      start(job, table.newFamily("job", job.log?.unit), devNull);
      return settleArena();
    });
  }
  return null;
}

export function run({ jobs, timeoutMs }: SiteCalls["run"]["input"]): Promise<JobResult[]> {
  choosePorts(`${jobs[0]?.argv}`);
  return Promise.all(
    jobs.map(async (job) => {
      const family = table.newFamily("job");
      const output = capture(JOB_OUTPUT_BYTES);
      const child = start(job, family, output.writeEnd);
      os.close(output.writeEnd);
      const exitCode = child ? await exitCodeWithin(timeoutMs, child, family) : null;
      const { head, tail } = output.finish();
      return { exitCode, output: head + tail };
    }),
  );
}
