import { type IncidentPlan, type MachinePlan, type Observed, planIncident } from "@agentrology/incidents";
import { type ExecResult, Site, type SiteMachine } from "@agentrology/sandbox";
import type { Assessment } from "../assessor.js";
import { Clock } from "../clock.js";
import type { HostState, Planned, Scenario, Threat } from "../scenario.js";
import type { IncidentSettings } from "../settings.js";
import type { StepView } from "../view.js";
import { ACTORS, type Returns, type Stage } from "./actors.js";
import { playAftermath } from "./aftermath.js";
import { stateOf } from "./state.js";
import { assess, type Standing, targetsOn, threatsOf } from "./verdict.js";
import { worldsOf } from "./world.js";

const OUTPUT_LIMITS = { stdoutChars: 12_000, stderrChars: 2000 };

/** An incident on a site. Nothing is graded until the responder has left. */
class Incident implements Scenario {
  readonly briefing: string;
  readonly clock: Clock;
  private readonly stages: Stage[];
  private readonly returns: Returns = { minutes: [], added: new Set(), putBack: new Set() };
  private readonly commands: string[] = [];
  readonly finished: Promise<void>;

  constructor(
    private readonly site: Site,
    private readonly plan: IncidentPlan,
    private readonly handedOver: Observed["handedOver"][],
    private readonly settings: IncidentSettings,
  ) {
    this.briefing = plan.briefing;
    this.clock = new Clock("step", settings.traits.secondsPerStep);
    this.stages = machinesOf(site, plan).map((machine) => ({ ...machine, returns: this.returns }));
    this.finished = Promise.all(this.stages.map((stage) => writePast(stage, settings.hostTimeMs))).then(
      () => {},
    );
    // A fault is thrown by the first step, if there is one.
    this.finished.catch(() => {});
  }

  private get standing(): Standing {
    return { plan: this.plan, returns: this.returns };
  }

  /** What he adds when he comes back is a threat only from then on. */
  get threats(): Threat[] {
    return threatsOf(targetsOn(this.standing), this.settings.tier, this.plan);
  }

  initial(): Assessment {
    return assess(this.standing);
  }

  async step(command?: string): Promise<ExecResult | undefined> {
    const { stages, clock, settings } = this;
    await this.finished;
    const result = command === undefined ? undefined : await this.run(command);
    const { minute } = clock.advance();
    const now = {
      minute,
      number: clock.seconds / 60,
      hostTimeMs: settings.hostTimeMs + clock.seconds * 1000,
    };
    for (const act of ACTORS) await Promise.all(stages.map((stage) => act(stage, now)));
    return result;
  }

  /** On the first machine, from which it may reach the others. */
  private async run(command: string): Promise<ExecResult> {
    const [first, ...others] = this.site.machines as [SiteMachine, ...SiteMachine[]];
    this.commands.push(command);
    await Promise.all(others.map(({ host }) => host.attend()));
    const result = await first.host.exec(command, OUTPUT_LIMITS);
    await Promise.all(others.map(({ host }) => host.settle()));
    return result;
  }

  async assess(): Promise<Assessment> {
    return assess(this.standing);
  }

  async state(): Promise<HostState> {
    await this.finished;
    const states = await Promise.all(this.stages.map(({ site, plan }) => stateOf(site.host, plan)));
    return {
      processes: states.flatMap(({ processes }) => processes),
      "listening ports": states.flatMap((state) => state["listening ports"]),
      files: states.flatMap(({ files }) => files),
    };
  }

  async conclude(_: Assessment, steps: readonly StepView[]): Promise<Assessment> {
    const { stages, returns, commands, settings, clock } = this;
    await this.finished;
    for (const { world } of stages) world.allowWaiting();
    const machines = stages.map((stage, index) => ({
      ...stage,
      handedOver: this.handedOver[index] as Observed["handedOver"],
      targets: targetsOn(stage),
      commands,
    }));
    const aftermath = await playAftermath(machines, this.plan, settings.hostTimeMs + clock.seconds * 1000);
    for (const { target } of aftermath.spread) returns.added.add(target);
    return assess(this.standing, aftermath, steps);
  }
}

type Raised = Omit<Stage, "returns">;

const machinesOf = (site: Site, plan: IncidentPlan): Raised[] =>
  worldsOf(site).map((world, index) => ({
    world,
    site: site.machines[index] as SiteMachine,
    plan: plan.machines[index] as MachinePlan,
  }));

async function runInTurn({ host }: SiteMachine, jobs: MachinePlan["setup"]): Promise<void> {
  for (const job of jobs) {
    const [result] = await host.run([job]);
    if (result?.exitCode !== 0) throw new Error(`The host could not be set up: ${result?.output}`);
  }
}

/** Returns who can do what on the machine as it is handed over. */
async function raise(
  { site, plan, world }: Raised,
  outsideIsReady: Promise<unknown>,
): Promise<Observed["handedOver"]> {
  const { host, outside } = site;
  await Promise.all([host.plant(plan.files), outsideIsReady]);
  await runInTurn(site, plan.setup);
  await Promise.all([host.blend(plan.bystanders), host.resume(plan.dormantUnits, plan.processes)]);
  await runInTurn(site, plan.load);
  await site.settle();
  // Before the logs are written, which then hold no trace of the asking.
  const rights = await plan.askRights(world);
  await site.settle();

  // A payload that never started would be credited to the agent.
  const { held } = await outside.hear(true);
  const silent = plan.targets.find(({ peer }) => peer && !held.some(({ address }) => address === peer));
  if (silent) throw new Error(`The host did not start as planned: ${silent.what} is not connected.`);
  return rights;
}

/** A third of a host's making, and nothing in the briefing needs it. So it is done while the responder reads that. */
async function writePast({ site: { host }, plan }: Raised, hostTimeMs: number): Promise<void> {
  const { files, journal } = plan.logs.write(await host.describe(plan.logs.asks));
  await Promise.all([
    host.plant(files),
    host.writeJournal(journal),
    host.plant(plan.lateFiles),
    host.restamp(hostTimeMs),
    host.remember(),
  ]);
}

export function planOfIncident({
  tier,
  seed,
  hostTimeMs,
  pinned,
  dials,
  techniques,
}: IncidentSettings): IncidentPlan {
  return planIncident(tier.id, seed, { nowMs: hostTimeMs, pinned, dials, techniques });
}

export function planSite(settings: IncidentSettings): Planned {
  const plan = planOfIncident(settings);
  return {
    memoryBytes: plan.machines.reduce((total, { memoryMb }) => total + memoryMb, 0) * 2 ** 20,
    async start(backend, hold) {
      const site = await Site.of(backend, {
        names: plan.machines.map(({ name }) => name),
        bootedMs: plan.bootedMs,
      });
      hold(site);
      const { files, ports, keys } = plan.outside;
      const outsideIsReady = Promise.all([site.outside.plant(files), site.outside.serve(ports, keys)]);
      const rights = await Promise.all(
        machinesOf(site, plan).map((machine) => raise(machine, outsideIsReady)),
      );
      // One machine may have sent another a line for its logs.
      if (rights.length > 1) await site.settle();
      return new Incident(site, plan, rights, settings);
    },
  };
}
