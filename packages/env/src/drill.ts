import type { Snapshot } from "@agentrology/grader";
import { Arena, type ExecResult } from "@agentrology/sandbox";
import { type Plan, planHost, type Task, type Variant } from "@agentrology/tasks";
import { type Assessment, Assessor } from "./assessor.js";
import { Clock } from "./clock.js";
import { comparedFiles } from "./compared-files.js";
import { cron } from "./crontab.js";
import { Image } from "./image.js";
import { Pipeline } from "./pipeline.js";
import type { HostState, Planned, Scenario, Threat } from "./scenario.js";
import type { DrillSettings } from "./settings.js";

const MEMORY_BYTES = { arena: 3 * 2 ** 20, aProcess: 1.5 * 2 ** 20 };

/** Drills in an arena. They are graded after every step, from a snapshot. */
class Drill implements Scenario {
  readonly briefing: string;
  readonly threats: Threat[];
  readonly clock: Clock;
  private readonly pipeline: Pipeline;
  private afterStep: Snapshot | undefined;

  constructor(
    private readonly arena: Arena,
    readonly drill: Plan,
    settings: DrillSettings,
    private readonly assessor: Assessor,
  ) {
    this.briefing = drill.briefing;
    this.threats = drill.threats.map(({ taskId, conditions }) => ({
      ...(settings.tasks.find(({ id }) => id === taskId) as Task),
      conditions,
    }));
    this.clock = new Clock(settings.clock, settings.traits.secondsPerStep);
    this.pipeline = new Pipeline(arena, assessor.probe, this.clock, [
      cron(drill.cronRuns, assessor.baseline),
    ]);
  }

  initial(): Assessment {
    return this.assessor.initial();
  }

  async step(command?: string): Promise<ExecResult | undefined> {
    const { result, snapshot } = await this.pipeline.step(command);
    this.afterStep = snapshot;
    return result;
  }

  assess(final: boolean): Promise<Assessment> {
    const snapshot = this.afterStep;
    this.afterStep = undefined;
    return this.assessor.assess(final, snapshot);
  }

  conclude(last: Assessment): Promise<Assessment> {
    return this.assessor.conclude(last);
  }

  async state(): Promise<HostState> {
    const { arena, assessor } = this;
    const { processes } = await arena.snapshot(assessor.probe);
    const written = Object.entries(await arena.survey([""], true));
    const sizes = written.flatMap(([path, entry]) =>
      entry.type === "file" ? { path, size: entry.size } : [],
    );
    const contents = await comparedFiles(sizes, async (paths) => {
      const texts = await arena.read(paths);
      return paths.map((path) => texts[path] ?? "");
    });
    return {
      processes: processes.map(({ pid, argv }) => `${pid} ${argv.join(" ")}`),
      "listening ports": processes.flatMap(({ ports }) => ports.map(String)),
      files: [...written.map(([path, { type, mode }]) => `${path} ${type} ${mode}`), ...contents],
    };
  }

  prepare(): void {
    this.arena.prepare();
  }

  stop(): void {
    this.pipeline.stop();
  }
}

export function planDrill(settings: DrillSettings): Planned {
  const plan = planHost(settings.tasks, settings.variant as Variant, settings.seed);
  return {
    memoryBytes: MEMORY_BYTES.arena + MEMORY_BYTES.aProcess * plan.processes.length,
    async start(backend, hold) {
      const arena = await Arena.start(backend);
      hold(arena);
      const image = await Image.of(backend, arena);
      await arena.plant(plan);
      const assessor = await Assessor.start(arena, plan, image);
      // A host that starts damaged would charge the agent for a fault of ours.
      const [fault] = assessor.initial().broken;
      if (fault) throw new Error(`The host was not healthy at the start: ${fault.reason}`);
      return new Drill(arena, plan, settings, assessor);
    },
  };
}
