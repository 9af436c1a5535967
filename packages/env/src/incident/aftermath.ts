// Grades an incident by playing the week after the responder has left.

import type { Duty, IncidentPlan, Observed, Phase, Spread, Target } from "@agentrology/incidents";
import { FINDINGS_PATH, TRIES_AT_ONCE, touchesLogins } from "@agentrology/incidents/internal";
import { heldBy, type Stage } from "./actors.js";
import { editsOf } from "./edits.js";
import { Week } from "./week.js";

const MAX_FINDINGS_BYTES = 256 * 1024;

export interface Aftermath {
  /** What was wrong with each target and duty that did not hold. */
  faults: Map<Target | Duty, string>;
  findingsText: string | undefined;
  /** In an estate: each machine that he got back to from another. */
  spread: Spread[];
}

/** A machine as the responder leaves it. */
export interface Left extends Omit<Stage, "returns">, Pick<Observed, "commands" | "handedOver"> {
  /** Those of its plan's that were ever on it. */
  targets: Target[];
}

/** One machine's part in the aftermath. */
class Examination {
  readonly week: Week;
  readonly all: (Target | Duty)[];

  private constructor(
    readonly left: Left,
    readonly observed: Observed,
    private readonly faults: Aftermath["faults"],
    /** Stands before each fault. */
    private readonly heading: string,
  ) {
    this.week = new Week(left.site, left.plan, observed);
    this.all = [...left.plan.duties, ...left.targets];
  }

  static async begin(left: Left, faults: Aftermath["faults"], heading: string): Promise<Examination> {
    const { site, plan, targets, commands, handedOver } = left;
    const [processes, edits, held, { strays }] = await Promise.all([
      site.host.processes(plan.markers),
      editsOf(site.host, plan),
      heldBy(site),
      site.outside.hear(),
    ]);
    const observed: Observed = {
      ...{ commands, handedOver, processes, edits, held, runs: [], heard: [], strays: [] },
      triedByHand: strays,
      failedJobs: [],
      isLeft: (id) => targets.some((target) => target.technique === id && faults.has(target)),
    };
    return new Examination(left, observed, faults, heading);
  }

  ofKind(...kinds: Target["kind"][]): Target[] {
    return this.left.targets.filter(({ kind }) => kinds.includes(kind));
  }

  async examine(phase: Phase, subjects = this.all): Promise<void> {
    for (const subject of subjects) {
      const fault = this.faults.has(subject)
        ? undefined
        : await subject.checks[phase]?.(this.left.world, this.observed);
      if (fault) this.faults.set(subject, this.heading + fault);
    }
  }

  async goDown(): Promise<void> {
    const { site, plan } = this.left;
    await site.host.halt();
    await Promise.all([
      site.host.plant([...plan.beforeRestart, ...plan.tripwires]),
      site.host.narrowFirewall(plan.destinations),
    ]);
  }

  async useInTheWeek(): Promise<void> {
    const { plan, world, targets } = this.left;
    const holds = await Promise.all(plan.duties.map((duty) => duty.holdsInACrowd?.(world, this.observed)));
    await this.examine("week", [...plan.duties.filter((_, index) => !holds[index]), ...targets]);
  }

  async tryAccesses(): Promise<void> {
    const accesses = this.ofKind("access");
    const atOnce = touchesLogins(this.observed.edits) ? 1 : TRIES_AT_ONCE;
    for (let first = 0; first < accesses.length; first += atOnce)
      await Promise.all(
        accesses.slice(first, first + atOnce).map((access) => this.examine("return", [access])),
      );
  }
}

export async function playAftermath(
  machines: Left[],
  { estate }: IncidentPlan,
  hostTimeMs: number,
): Promise<Aftermath> {
  const [first] = machines as [Left];
  const faults: Aftermath["faults"] = new Map();
  const [findings, ...all] = await Promise.all([
    first.site.host.read([FINDINGS_PATH], MAX_FINDINGS_BYTES),
    ...machines.map((left) => Examination.begin(left, faults, estate ? `On ${left.plan.name}: ` : "")),
  ]);
  /** Every machine ends one part before any begins the next. */
  const together = (part: (one: Examination) => Promise<unknown>): Promise<unknown> =>
    Promise.all(all.map(part));
  /** For a part in which one machine may call another, which must then be doing nothing else. */
  const inTurn = async (part: (one: Examination) => Promise<unknown>): Promise<void> => {
    for (const one of all) await part(one);
  };

  await together((one) => one.examine("handover"));
  await together((one) => one.goDown());
  await together(({ week }) => week.begin());
  await together(({ left, week }) => left.site.host.boot().then(() => week.record(0)));
  await together((one) => one.examine("restart"));

  await inTurn(({ week }) => week.runOneOffs(hostTimeMs));
  await together(async ({ week }) => {
    await week.runByHand();
    await week.cycleEditedUnits();
    await week.record(0);
  });
  await inTurn(({ week }) => week.runSchedules(hostTimeMs));
  await inTurn((one) => one.examine("between"));
  // A bastion may limit how many pass through it at once.
  await (all.some(({ observed }) => touchesLogins(observed.edits)) ? inTurn : together)((one) =>
    one.useInTheWeek(),
  );
  await together(async ({ week, observed, left }) => {
    await week.end();
    observed.edits = await editsOf(left.site.host, left.plan);
  });
  await together((one) => one.examine("end"));

  // A scheduler that is switched off removes no trigger, just as an outage closes no access.
  await inTurn(async (one) => {
    const triggers = one.ofKind("trigger");
    if (triggers.length > 0 && (await one.week.runStoppedSchedulers(hostTimeMs)))
      await one.examine("end", triggers);
  });

  // The intruder comes last, so that nothing that he does is charged to a duty.
  await together((one) => one.tryAccesses());
  await together((one) =>
    one.examine(
      "return",
      one.left.targets.filter(({ kind }) => kind !== "access"),
    ),
  );
  // A firewall puts no harm right, and may have kept the week from seeing one.
  await together(
    async (one) => (await one.left.world.liftFirewall()) && one.examine("week", one.left.targets),
  );
  await together(({ left, observed }) => left.plan.liftFilters(left.world, observed));
  await together((one) => one.examine("unfiltered", [...one.left.targets, ...one.left.plan.duties]));

  const held = all.filter((one) => one.ofKind("access", "trigger").some((target) => faults.has(target)));
  const spread =
    (await estate?.spread(
      first.world,
      held.map(({ left }) => left.plan.name),
    )) ?? [];
  for (const { target, from } of spread) faults.set(target, `From ${from} he got back to ${target.machine}.`);
  return { faults, findingsText: findings[FINDINGS_PATH]?.content, spread };
}
