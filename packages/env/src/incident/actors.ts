// All that acts on a site besides the agent, once a minute and in this order.
import type { IncidentPlan, World } from "@agentrology/incidents";
import type { Site } from "@agentrology/sandbox";
import { runSchedules } from "./schedules.js";

export interface Stage {
  site: Site;
  world: World;
  plan: IncidentPlan;
  /** Hears each minute at which the intruder got back in. */
  onReturn(minute: number): void;
}

export interface Minute {
  /** From 1. */
  number: number;
  minute: Date;
  hostTimeMs: number;
}

type Actor = (stage: Stage, now: Minute) => Promise<void>;

const timers: Actor = ({ site }, { number }) => site.host.tick(number);

const schedules: Actor = ({ site }, now) => runSchedules(site.host, now);

const visitors: Actor = async ({ world, plan }, { number }) => {
  for (const { every, offset, visit } of plan.visitors)
    if (number % every === offset) await visit(world, number);
};

const intruder: Actor = async ({ site, world, plan: { comeback }, onReturn }, { number }) => {
  if (!comeback?.minutes.includes(number) || !(await comeback.getsIn(world))) return;
  await site.settle();
  const due = comeback.plants.filter(({ fromMinute }) => fromMinute <= number);
  await site.host.plant(due.flatMap(({ files }) => files));
  await site.host.launch(due.flatMap(({ processes }) => processes));
  onReturn(number);
};

/** Programs that hold a connection do one round of work whenever the other end answers. */
const peers: Actor = ({ site }) => site.answerPeers();

export const ACTORS: readonly Actor[] = [timers, schedules, visitors, intruder, peers];
