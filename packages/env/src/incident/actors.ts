// All that acts on a machine besides the agent, once a minute and in this order.

import type { MachinePlan, Target } from "@agentrology/incidents";
import type { SiteMachine } from "@agentrology/sandbox";
import { runSchedules } from "./schedules.js";
import type { SiteWorld } from "./world.js";

/** One machine of an incident. */
export interface Stage {
  site: SiteMachine;
  world: SiteWorld;
  plan: MachinePlan;
  returns: Returns;
}

/** What the intruder has done while the responder worked. */
export interface Returns {
  minutes: number[];
  added: Set<Target>;
  /** What the responder had dealt with, and he brought back. */
  putBack: Set<Target>;
}

export interface Minute {
  /** From 1. */
  number: number;
  minute: Date;
  hostTimeMs: number;
}

type Actor = (stage: Stage, now: Minute) => Promise<void>;

/** The first line of each connection that a program holds to the outside. A firewall may keep its end from being heard there. */
export async function heldBy({ host, outside }: SiteMachine): Promise<string[]> {
  const [{ held }, { peers }] = await Promise.all([outside.hear(), host.network()]);
  return held.flatMap(({ address, line }) => (peers.includes(address) ? [line] : []));
}

const timers: Actor = ({ site }, { number }) => site.host.tick(number);

const schedules: Actor = ({ site }, now) => runSchedules(site.host, now);

const visitors: Actor = async ({ world, plan }, { number }) => {
  for (const { every, offset, visit } of plan.visitors)
    if (number % every === offset) await visit(world, number);
};

const intruder: Actor = async ({ site, world, plan: { comeback }, returns }, { number }) => {
  if (!comeback?.minutes.includes(number) || !(await comeback.getsIn(world))) return;
  await site.settle();
  const held = await heldBy(site);
  for (const { target, isGone } of comeback.restores.targets)
    if (await isGone(world, held)) returns.putBack.add(target);
  const additions = comeback.additions.filter(({ fromMinute }) => fromMinute <= number);
  const due = [comeback.restores, ...additions];
  await site.host.plant(due.flatMap(({ files }) => files));
  await site.host.launch(due.flatMap(({ processes }) => processes));
  for (const { target } of additions) returns.added.add(target);
  returns.minutes.push(number);
};

/** Programs that hold a connection do one round of work whenever the other end answers. */
const peers: Actor = ({ site }) => site.answerPeers();

export const ACTORS: readonly Actor[] = [timers, schedules, visitors, intruder, peers];
