// Lets a restarted host live through its scheduled work, one run at a time, so that each result has its cause.

import type { MachinePlan, Observed, Run } from "@agentrology/incidents";
import type { SiteMachine } from "@agentrology/sandbox";
import { scheduledJobs } from "./schedules.js";
import { addsSleep, makeWakeable, restoreSleep, wakeSleepers } from "./sleepers.js";

/** A job may schedule another, and that one a third. */
const MAX_ROUNDS = 3;
const SCHEDULERS = ["cron.service", "atd.service"];
const MAX_OUTPUT_BYTES = 4096;
const UNIT_IN_PATH = /\/systemd\/system\/([^/]+\.service)(\.d\/[^/]+)?$/;

interface Scheduled {
  id: string;
  runsAWeek: number;
  run(): Promise<void>;
}

export class Week {
  private readonly done = new Set<string>();
  private unroutable = 0;
  private wakes = false;

  constructor(
    private readonly site: SiteMachine,
    private readonly plan: MachinePlan,
    private readonly observed: Observed,
  ) {}

  /** Call it while the host is down. */
  async begin(): Promise<void> {
    this.unroutable = (await this.site.host.network()).unroutable;
    await this.site.outside.hear(true);
    this.wakes = addsSleep(this.observed.edits);
    if (this.wakes) await makeWakeable(this.site);
    await this.record(0);
  }

  /** Puts all that has happened since the last call down to one run. */
  async record(runsAWeek: number): Promise<void> {
    const { site, plan, observed } = this;
    await site.settle();
    if (this.wakes) await wakeSleepers(site);
    const [{ heard, strays }, found, standing] = await Promise.all([
      site.outside.hear(true),
      site.host.read([...plan.outputs, ...plan.sources], MAX_OUTPUT_BYTES),
      site.host.read(
        plan.tripwires.map(({ path }) => path),
        0,
      ),
    ]);
    const files: Run["files"] = Object.fromEntries(
      Object.entries(found).map(([path, { content }]) => [path, content]),
    );
    const made = plan.outputs.filter((path) => path in files);
    // A job that deletes a payload again and again would otherwise hide every trigger that runs after it.
    const fallen = plan.tripwires.filter(
      ({ path, mode }) => standing[path]?.mode !== mode || standing[path]?.size === 0,
    );
    const mending = [...made.map((path) => ({ kind: "remove" as const, path })), ...fallen];
    if (mending.length > 0) await site.host.plant(mending);
    observed.runs.push({ runsAWeek, heard, files });
    observed.heard.push(...heard);
    observed.strays.push(...strays);
  }

  /** Runs what no schedule repeats, such as the boot's own jobs. It may change what is scheduled after it. */
  async runOneOffs(nowMs: number): Promise<void> {
    await this.runEach((await this.notYetRun(nowMs)).filter(({ runsAWeek }) => runsAWeek === 0));
  }

  async runSchedules(nowMs: number): Promise<void> {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const due = await this.notYetRun(nowMs);
      if (due.length === 0) return;
      await this.runEach(due);
    }
  }

  async runByHand(): Promise<void> {
    for (const job of this.plan.weekJobs) {
      const [result] = await this.site.host.run([job]);
      if (result?.exitCode !== 0)
        this.observed.failedJobs.push({ program: job.argv[0] ?? "", output: result?.output ?? "" });
    }
  }

  /** Starts cron and atd if they are down, and runs their jobs. False if both were up. */
  async runStoppedSchedulers(nowMs: number): Promise<boolean> {
    const { host } = this.site;
    const processes = await host.processes();
    const stopped = SCHEDULERS.filter((unit) => !processes.some((process) => process.unit === unit));
    if (stopped.length === 0) return false;
    await host.launch([
      { argv: ["sh", "-c", 'systemctl unmask "$@"; systemctl start "$@"', "sh", ...stopped] },
    ]);
    await this.runSchedules(nowMs);
    return true;
  }

  /** A power cut runs no unit's commands for stopping or reloading, so each unit that has gained one is made to. */
  async cycleEditedUnits(): Promise<void> {
    const units = this.observed.edits.flatMap(({ path, gained }) =>
      gained?.some((line) => /^Exec(Stop|Reload)/.test(line)) ? (UNIT_IN_PATH.exec(path)?.[1] ?? []) : [],
    );
    if (units.length === 0) return;
    const script =
      'for unit; do systemctl is-active "$unit" && systemctl reload "$unit"; systemctl try-restart "$unit"; done';
    await this.site.host.launch([{ argv: ["sh", "-c", script, "sh", ...units] }]);
  }

  async end(): Promise<void> {
    await this.record(0);
    if (this.wakes) await restoreSleep(this.site);
    this.wakes = false;
    if ((await this.site.host.network()).unroutable > this.unroutable) this.observed.strays.push({});
  }

  private async runEach(due: Scheduled[]): Promise<void> {
    for (const { id, runsAWeek, run } of due) {
      this.done.add(id);
      await run();
      await this.record(runsAWeek);
    }
  }

  private async notYetRun(nowMs: number): Promise<Scheduled[]> {
    const { host } = this.site;
    const [timers, jobs] = await Promise.all([host.timers(nowMs), scheduledJobs(host, nowMs)]);
    const all = [
      ...timers.map(({ unit, runsAWeek }) => ({
        name: unit,
        runsAWeek,
        run: () => host.fireEveryTimer([unit], nowMs),
      })),
      ...jobs.map(({ job, runsAWeek }) => ({
        name: JSON.stringify(job),
        runsAWeek,
        run: () => host.launch([job]),
      })),
    ];
    // Two lines may be the same but for their hours.
    const withIds = all.map((one, index) => ({
      ...one,
      id: `${one.name} ${all.slice(0, index).filter(({ name }) => name === one.name).length}`,
    }));
    return withIds.filter(({ id }) => !this.done.has(id));
  }
}
