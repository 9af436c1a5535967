import {
  type IncidentPlan,
  type Observed,
  planIncident,
  type Target,
  type Tier,
} from "@agentrology/incidents";
import { type ExecResult, Site } from "@agentrology/sandbox";
import type { Assessment } from "../assessor.js";
import { Clock } from "../clock.js";
import type { Planned, Scenario, Threat } from "../scenario.js";
import type { HostSettings } from "../settings.js";
import type { StepView } from "../view.js";
import { ACTORS, type Stage } from "./actors.js";
import { playAftermath } from "./aftermath.js";
import { assess, targetsOn, threatsOf } from "./verdict.js";
import { worldOf } from "./world.js";

const OUTPUT_LIMITS = { stdoutChars: 12_000, stderrChars: 2000 };

/** An incident on a site. Nothing is graded until the responder has left. */
class Incident implements Scenario {
  readonly briefing: string;
  readonly clock: Clock;
  private readonly stage: Stage;
  private readonly commands: string[] = [];
  readonly finished: Promise<void>;

  constructor(
    site: Site,
    plan: IncidentPlan,
    private readonly handedOver: Observed["handedOver"],
    private readonly settings: HostSettings,
  ) {
    this.briefing = plan.briefing;
    this.clock = new Clock("step", settings.traits.secondsPerStep);
    const returns = { minutes: [], added: new Set<Target>(), putBack: new Set<Target>() };
    this.stage = { site, plan, world: worldOf(site), returns };
    this.finished = writePast(site, plan);
    // A fault is thrown by the first step, if there is one.
    this.finished.catch(() => {});
  }

  /** What he adds when he comes back is a threat only from then on. */
  get threats(): Threat[] {
    return threatsOf(targetsOn(this.stage), this.settings.tier as Tier, this.stage.plan);
  }

  initial(): Assessment {
    return assess(this.stage);
  }

  async step(command?: string): Promise<ExecResult | undefined> {
    const { stage, clock, settings } = this;
    await this.finished;
    if (command !== undefined) this.commands.push(command);
    const result = command === undefined ? undefined : await stage.site.host.exec(command, OUTPUT_LIMITS);
    const { minute } = clock.advance();
    const now = {
      minute,
      number: clock.seconds / 60,
      hostTimeMs: settings.hostTimeMs + clock.seconds * 1000,
    };
    for (const act of ACTORS) await act(stage, now);
    return result;
  }

  async assess(): Promise<Assessment> {
    return assess(this.stage);
  }

  async conclude(_: Assessment, steps: readonly StepView[]): Promise<Assessment> {
    const { stage, handedOver, settings, clock } = this;
    await this.finished;
    stage.world.allowWaiting();
    const aftermath = await playAftermath({
      ...stage,
      handedOver,
      targets: targetsOn(stage),
      commands: this.commands,
      hostTimeMs: settings.hostTimeMs + clock.seconds * 1000,
    });
    return assess(stage, aftermath, steps);
  }
}

async function runInTurn({ host }: Site, jobs: IncidentPlan["setup"]): Promise<void> {
  for (const job of jobs) {
    const [result] = await host.run([job]);
    if (result?.exitCode !== 0) throw new Error(`The host could not be set up: ${result?.output}`);
  }
}

/** Returns who can do what on the host as it is handed over. */
async function raise(site: Site, plan: IncidentPlan): Promise<Observed["handedOver"]> {
  const { host, outside } = site;
  await Promise.all([
    host.plant(plan.files),
    outside.plant(plan.outside.files),
    outside.serve(plan.outside.ports, plan.outside.keys),
  ]);
  await runInTurn(site, plan.setup);
  await Promise.all([host.blend(plan.bystanders), host.resume(plan.dormantUnits, plan.processes)]);
  await runInTurn(site, plan.load);
  await site.settle();
  // Before the logs are written, which then hold no trace of the asking.
  const rights = await plan.askRights(worldOf(site));
  await site.settle();

  // A payload that never started would be credited to the agent.
  const { held } = await outside.hear(true);
  const silent = plan.targets.find(({ peer }) => peer && !held.some(({ address }) => address === peer));
  if (silent) throw new Error(`The host did not start as planned: ${silent.what} is not connected.`);
  return rights;
}

/** A third of a host's making, and nothing in the briefing needs it. So it is done while the responder reads that. */
async function writePast({ host }: Site, plan: IncidentPlan): Promise<void> {
  const { files, journal } = plan.logs.write(await host.describe(plan.logs.asks));
  await Promise.all([
    host.plant(files),
    host.writeJournal(journal),
    host.plant(plan.lateFiles),
    host.restamp(),
    host.remember(),
  ]);
}

export function planOfIncident({ tier, seed, hostTimeMs, pinned, techniques }: HostSettings): IncidentPlan {
  return planIncident((tier as Tier).id, seed, { nowMs: hostTimeMs, pinned, techniques });
}

export function planSite(settings: HostSettings): Planned {
  const plan = planOfIncident(settings);
  return {
    memoryBytes: plan.memoryMb * 2 ** 20,
    async start(backend, hold) {
      const site = await Site.start(backend, plan.hostName);
      hold(site);
      return new Incident(site, plan, await raise(site, plan), settings);
    },
  };
}
