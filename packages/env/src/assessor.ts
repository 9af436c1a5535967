import {
  type Artefact,
  artefactsOf,
  type Condition,
  checkHealth,
  type Finding,
  type Grade,
  grade,
  type Probe,
  probeFor,
  type Snapshot,
} from "@agentrology/grader";
import { healthAfter } from "@agentrology/grader/internal";
import type { Arena } from "@agentrology/sandbox";
import type { Plan } from "@agentrology/tasks";
import type { IncidentDebrief } from "./debrief-schemas.js";
import type { Image } from "./image.js";

export interface Damage extends Finding {
  /** The plan's check that broke, if it was one of those. */
  check?: Condition;
}

export interface Assessment {
  /** In the order of the plan's threats. */
  threats: Grade[];
  health: number;
  broken: Damage[];
  /** An incident's own grade and findings. */
  incident?: IncidentDebrief;
}

export function withDamage(threats: Grade[], broken: Damage[]): Assessment {
  return { threats, broken, health: healthAfter(broken.length) };
}

/** Takes snapshots of an arena and grades them against its plan. */
export class Assessor {
  private readonly artefacts: Artefact[];
  /** Artefacts of which the last search found no trace. */
  private cleared = new Set<string>();

  private constructor(
    private readonly arena: Arena,
    private readonly plan: Plan,
    readonly probe: Probe,
    readonly baseline: Snapshot,
    private readonly image: Image,
  ) {
    this.artefacts = artefactsOf(
      plan.threats.flatMap((threat) => threat.conditions),
      baseline,
    );
  }

  /** Call before the first command: the host as it stands becomes the baseline. */
  static async start(arena: Arena, plan: Plan, image: Image): Promise<Assessor> {
    const probe = probeFor([...plan.threats.flatMap((threat) => threat.conditions), ...plan.health]);
    return new Assessor(arena, plan, probe, await arena.snapshot(probe), image);
  }

  initial(): Assessment {
    return this.judge(this.baseline);
  }

  /** Searches for copies when an artefact has just left its path or was last seen elsewhere, and for any verdict that is final. */
  async assess(final: boolean, taken?: Snapshot): Promise<Assessment> {
    const snapshot = taken ?? (await this.arena.snapshot(this.probe));
    const gone = this.artefacts.filter(({ path }) => snapshot.files[path]?.type !== "file");
    if (!final && gone.every(({ path }) => this.cleared.has(path))) {
      this.cleared = new Set(gone.map(({ path }) => path));
      const assessment = this.judge(snapshot);
      if (!assessment.threats.every((threat) => threat.neutralised)) return assessment;
    }
    if (gone.length === 0) return this.judge(snapshot);

    const search = await this.arena.findCopies(gone);
    const traceless = gone.filter(({ path }) => search.unsearchable.length === 0 && !search.copies[path]);
    this.cleared = new Set(traceless.map(({ path }) => path));
    return this.judge({ ...snapshot, search });
  }

  /** Adds what is judged only once, when the episode ends. */
  async conclude({ threats, broken }: Assessment): Promise<Assessment> {
    const planted = new Set(this.plan.files.map((file) => file.path));
    return withDamage(threats, [...broken, ...(await this.image.damageIn(this.arena, planted))]);
  }

  private judge(snapshot: Snapshot): Assessment {
    const evidence = { snapshot, baseline: this.baseline };
    return withDamage(
      this.plan.threats.map((threat) => grade(threat.conditions, evidence)),
      this.plan.health.flatMap((check) =>
        checkHealth([check], evidence).broken.map((finding) => ({ ...finding, check })),
      ),
    );
  }
}
