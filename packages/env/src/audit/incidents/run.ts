import type { Addition, IncidentPlan } from "@agentrology/incidents";
import { isRole, libraryWith, MOVES, pinOf } from "@agentrology/incidents/internal";
import { SPLITS } from "@agentrology/tasks";
import type { Environment } from "../../environment.js";
import { planOfIncident } from "../../incident/incident.js";
import { resolveIncident } from "../../settings.js";
import { isEstate } from "../../variants.js";
import { playFixed } from "../fixed.js";
import type { Act } from "./acts/act.js";
import { ESTATE_ACTS } from "./acts/estates.js";
import { ACTS, judgeAct } from "./acts/play.js";
import { checkOrder } from "./order.js";
import { PARTIAL_RESPONSES, playPartly } from "./partial.js";
import { playGuided } from "./play.js";
import { onEveryMachine, ROUTINES } from "./routines.js";
import { knowingTraining, TRAINING_SCRIPT } from "./script.js";
import { sharesOf } from "./shares.js";
import { checkTechniques } from "./techniques.js";
import { isInfected, machineToObserve, observe } from "./tells/observe.js";
import { findTells } from "./tells/separate.js";
import { type IncidentAuditReport, type IncidentRow, rowOf } from "./verdict.js";
import { playEach, type Workers } from "./workers.js";

export interface IncidentAuditOptions extends Workers {
  /** The ids of incidents. */
  taskIds: readonly string[];
  /** Added to the library. Each is also checked on hosts that are made to use it. */
  techniques?: readonly Addition[];
  /** Counted from the start of each split. */
  firstSeed?: number;
  /** How many hosts the reference plays in each tier, from each split in turn. */
  seeds: number;
  /** How many test hosts each shortcut and script plays in each tier. Default: as many as the reference. */
  shortcutSeeds?: number;
  /** Whether to play the harmful and the careful acts, and to check an estate's moves. Default: if any shortcut is played. */
  acts?: boolean;
  /** On how many clean hosts, and as many infected ones, to look for tells in each tier. Default: `shortcutSeeds`. */
  tellSeeds?: number;
  onRowDone?: (row: IncidentRow) => void;
}

const SPLIT_STARTS = Object.values(SPLITS).map(({ firstSeed }) => firstSeed);
/** A technique may draw its place from the seed, so one host is too few. */
const HOSTS_PER_TECHNIQUE = 2;
/** A plan costs little beside an episode. */
const PLANS_PER_SHORTCUT_SEED = 10;

const seedOf = (index: number, { firstSeed = 0 }: IncidentAuditOptions): number =>
  (SPLIT_STARTS[index % SPLIT_STARTS.length] ?? 0) + firstSeed + Math.floor(index / SPLIT_STARTS.length);

async function referenceRow(task: string, options: IncidentAuditOptions): Promise<IncidentRow> {
  const { techniques } = options;
  const played = await playEach(options, true, options.seeds, async (env, index) => {
    const seed = seedOf(index, options);
    const { result, slips } = await playGuided(env, { task_id: task, seed }, { techniques });
    const faults = [...(result.success ? [] : [result.debrief?.cause]), ...slips];
    return { result, problems: faults.map((fault) => `Seed ${seed}: ${fault}`) };
  });
  return rowOf(
    task,
    { name: "the reference", kind: "reference" },
    played.map(({ result }) => result),
    played.flatMap(({ problems }) => problems),
  );
}

/** Each act gets another host, from each split in turn. The validator must let a careful one through, and is off for the rest. */
async function playActs(task: string, options: IncidentAuditOptions): Promise<IncidentAuditReport["acts"]> {
  const played: IncidentAuditReport["acts"] = [];
  for (const isHarmful of [true, false]) {
    const acts = (isEstate(task) ? ESTATE_ACTS : ACTS).filter(
      ({ breaks }) => isHarmful === (breaks !== undefined),
    );
    const results = await playEach(options, !isHarmful, acts.length, async (env, index) => {
      const [act, seed] = [acts[index] as Act, seedOf(index, options)];
      const problem = await judgeAct(env, { task_id: task, seed }, act, options.techniques);
      return { task, seed, name: act.name, isHarmful, problem: problem ?? null };
    });
    played.push(...results);
  }
  return played;
}

const planOf = (task: string, seed: number, { techniques }: IncidentAuditOptions): IncidentPlan =>
  planOfIncident(resolveIncident({ task_id: task, seed }, techniques));

function sharesIn(task: string, count: number, options: IncidentAuditOptions): IncidentAuditReport["shares"] {
  return Object.entries(SPLITS).flatMap(([split, { firstSeed }]) => {
    // Each of an estate's machines counts as a host, so fewer plans give as many.
    const plans = Array.from({ length: isEstate(task) ? Math.ceil(count / 2) : count }, (_, index) => {
      const { machines, techniques } = planOf(task, firstSeed + (options.firstSeed ?? 0) + index, options);
      return machines.map(({ name }) => ({
        techniques: techniques.filter(({ machine = name }) => machine === name),
      }));
    }).flat();
    return sharesOf(plans, libraryWith(options.techniques).techniques).map((share) => ({
      ...share,
      task,
      split,
    }));
  });
}

async function tellsIn(
  task: string,
  count: number,
  options: IncidentAuditOptions,
): Promise<IncidentAuditReport["tells"]> {
  const [clean, infected]: [number[], number[]] = [[], []];
  for (let index = 0; Math.min(clean.length, infected.length) < count; index++) {
    const seed = seedOf(index, options);
    const plan = planOf(task, seed, options);
    (isInfected(plan, machineToObserve(plan, seed)) ? infected : clean).push(seed);
  }
  // In turns, so that nothing which drifts with the machine's own time passes for a tell.
  const seeds = clean.slice(0, count).flatMap((seed, index) => [seed, infected[index]]);
  const found = findTells(
    await playEach(options, false, seeds.length, (env, index) => {
      const seed = seeds[index] ?? 0;
      return observe(env, { task_id: task, seed }, planOf(task, seed, options));
    }),
  );
  return found
    .filter((tell) => tell.failsAudit || found.find(({ kind }) => kind === tell.kind) === tell)
    .map((tell) => ({ ...tell, task, tried: found.filter(({ kind }) => kind === tell.kind).length }));
}

/** Plays the reference, every shortcut and script, and every act, on real sites. */
export async function runIncidentAudit(options: IncidentAuditOptions): Promise<IncidentAuditReport> {
  const { firstSeed = 0, shortcutSeeds = options.seeds, techniques: own = [] } = options;
  const playsActs = options.acts ?? shortcutSeeds > 0;
  const rows: IncidentRow[] = [];
  const acts: IncidentAuditReport["acts"] = [];
  const orders: IncidentAuditReport["orders"] = [];
  const shares: IncidentAuditReport["shares"] = [];
  const tells: IncidentAuditReport["tells"] = [];
  const testHost = (task: string, index: number) => ({
    task_id: task,
    seed: SPLITS.test.firstSeed + firstSeed + index,
  });
  const add = (row: IncidentRow): void => {
    rows.push(row);
    options.onRowDone?.(row);
  };
  for (const task of options.taskIds) {
    add(await referenceRow(task, options));
    for (const routine of shortcutSeeds > 0 ? ROUTINES : []) {
      const count = routine.needsCleanHosts ? Math.max(shortcutSeeds, options.seeds) : shortcutSeeds;
      const results = await playEach(options, false, count, (env, index) =>
        playFixed(env, testHost(task, index), onEveryMachine(routine)),
      );
      add(rowOf(task, { ...routine, kind: "shortcut" }, results));
    }
    if (shortcutSeeds > 0) {
      const guided = { techniques: own, choose: knowingTraining(libraryWith(own).techniques), looks: false };
      const play = async (env: Environment, index: number) =>
        (await playGuided(env, testHost(task, index), guided)).result;
      add(rowOf(task, TRAINING_SCRIPT, await playEach(options, false, shortcutSeeds, play)));
      for (const partial of isEstate(task) ? PARTIAL_RESPONSES : []) {
        const play = (env: Environment, index: number) =>
          playPartly(env, testHost(task, index), partial, own);
        const results = (await playEach(options, false, shortcutSeeds, play)).filter(
          (result) => result !== undefined,
        );
        if (results.length > 0) add(rowOf(task, { name: partial.name, kind: "partial" }, results));
      }
      shares.push(...sharesIn(task, shortcutSeeds * PLANS_PER_SHORTCUT_SEED, options));
    }
    tells.push(...(await tellsIn(task, options.tellSeeds ?? shortcutSeeds, options)));
    const ordered = await playEach(options, false, shortcutSeeds, async (env, index) => {
      const seed = seedOf(index, options);
      return { task, seed, problem: (await checkOrder(env, { task_id: task, seed }, own)) ?? null };
    });
    orders.push(...ordered);
    if (playsActs) acts.push(...(await playActs(task, options)));
  }

  const techniques: IncidentAuditReport["techniques"] = [];
  for (const task of playsActs ? options.taskIds.filter(isEstate) : []) {
    const checked = await playEach(options, true, MOVES.length, async (env, index) => {
      const id = MOVES[index]?.id ?? "";
      const reset = { task_id: task, seed: firstSeed + index, techniques: [id] };
      const faults = await checkTechniques(env, reset, own);
      return { id, problems: faults.map((fault) => `${task} seed ${reset.seed}: ${fault}`) };
    });
    techniques.push(...checked);
  }
  for (const addition of own) {
    const id = isRole(addition) ? pinOf(addition) : addition.id;
    const problems = await playEach(options, true, HOSTS_PER_TECHNIQUE, async (env, index) => {
      const reset = { task_id: index === 0 ? "I1" : "I2", seed: firstSeed + index, techniques: [id] };
      return (await checkTechniques(env, reset, own)).map(
        (fault) => `${reset.task_id} seed ${reset.seed}: ${fault}`,
      );
    });
    techniques.push({ id, problems: problems.flat() });
  }
  const passed =
    ![...rows, ...shares, ...tells].some(({ failsAudit }) => failsAudit) &&
    [...acts, ...orders].every(({ problem }) => problem === null) &&
    techniques.every(({ problems }) => problems.length === 0);
  return { passed, rows, acts, orders, shares, tells, techniques };
}
