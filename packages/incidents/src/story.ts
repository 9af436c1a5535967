// The honest life of an organisation's machines, and the plan that is made of each once its story is whole.
import type { Split } from "@agentrology/tasks";
import { logsOf, recordLogins } from "./host/log-files.js";
import { entryOf, markerOf, PORTS } from "./host/programs.js";
import { INTRUSION_DAYS, type Intrusion } from "./intrusion.js";
import type { RoleChoice } from "./library.js";
import { addNightlyJob } from "./life/jobs.js";
import { deliverMail } from "./life/notes.js";
import { APPLIANCES, writeHandbook } from "./life/organisation.js";
import { partnerOf } from "./life/partner.js";
import { addPreferences } from "./life/preferences.js";
import { liveTwoWeeks, writeHistories } from "./life/routine.js";
import { addSafeguards } from "./life/safeguards.js";
import { bringScanners, bringSweepers } from "./life/scanners.js";
import { runSystem } from "./life/system.js";
import { upgradePackages } from "./life/upgrades.js";
import { Case } from "./model/case.js";
import { isHeldOut, occursOn } from "./model/described.js";
import { Machine } from "./model/machine.js";
import type { Organisation } from "./model/organisation.js";
import { providedBy, type Role } from "./model/service.js";
import type { Comeback, Entry, IncidentPlan, MachinePlan } from "./plan.js";
import { liftFilters } from "./rules/closed/fronts.js";
import { askRights, nobodyGained } from "./rules/gains/no-gain.js";
import { recordsAreKept } from "./rules/records/kept.js";
import { logsGetTheirLines, mustRotateLogs } from "./rules/records/logging.js";
import { nothingElseLeaves } from "./rules/work/nothing-leaves.js";
import { packagesAreWhole } from "./rules/work/packages.js";
import { toolsStillWork, weekJobsOf } from "./rules/work/tools.js";
import { fits, type Technique } from "./technique.js";
import { addTelemetry } from "./telemetry/telemetry.js";
import type { Tier } from "./tiers.js";

/** Before any intrusion, so that what was pushed can be trusted. */
const DAYS_SINCE_PUSH = INTRUSION_DAYS[1] + 2;
/** Of a site with no services. */
const BASE_MEMORY_MB = 24;

/** What an incident is planned from. */
export interface Premise extends RoleChoice {
  tier: Tier;
  split: Split;
  /** The ids of techniques and moves that are left out. */
  without: readonly string[];
  /** It has no machines yet. */
  organisation: Organisation;
  isClean: boolean;
  waysIn: Technique[];
}

/** One machine's part in an incident. */
export interface Story {
  host: Machine;
  role: Role;
  /** The techniques that fit its role, and those of them that its seed allows. */
  fitting: Technique[];
  drawable: Technique[];
  intrusion?: Intrusion;
  comeback?: Comeback;
}

export const isDrawable = ({ split, without }: Premise, part: { id: string; split?: Split }): boolean =>
  occursOn(split, part) && !without.includes(part.id);

export function beginStory(premise: Premise, organisation: Organisation, role: Role): Story {
  const { tier, library } = premise;
  const fitting = library.techniques.filter((technique) => fits(technique, role));
  const host = new Machine(organisation, new Case(tier), role, providedBy(role.services));
  return { host, role, fitting, drawable: fitting.filter((technique) => isDrawable(premise, technique)) };
}

/** Call it once every machine's services are installed. Returns what makes its plan, when all has happened. */
export function live(story: Story): () => MachinePlan {
  const { host } = story;
  const finishTelemetry = addTelemetry(host);
  writeHandbook(host);
  addNightlyJob(host);
  mustRotateLogs(host);
  runSystem(host);
  addPreferences(host);
  const bystanders = upgradePackages(host);
  bringScanners(host);
  if (host.case.tier.careful) {
    addSafeguards(host);
    partnerOf(host);
  }
  liveTwoWeeks(host);
  return () => {
    for (const write of host.whenWhole) write();
    writeHistories(host);
    deliverMail(host);
    host.checkout.finish(host.organisation.neighbour("deploy").name, host.past.at(DAYS_SINCE_PUSH, 18 * 60));
    bringSweepers(host);
    finishTelemetry();
    return planOf(story, bystanders);
  };
}

function destinationsOf(host: Machine): string[] {
  const servers = host.organisation.neighbours.filter(
    ({ purpose }) => !Object.values(APPLIANCES).includes(purpose),
  );
  const addresses = [
    ...[...host.siblings, ...servers].map(({ address }) => address),
    ...host.case.flows.flatMap(({ destinations }) => destinations().slice(0, 1)),
  ];
  return [...new Set(addresses)].filter((address) => !host.case.intruderNames().includes(address));
}

function planOf(
  { host, role, fitting, intrusion, comeback }: Story,
  bystanders: MachinePlan["bystanders"],
): MachinePlan {
  const payloads = intrusion?.payloads ?? [];
  const duties = [
    ...host.case.duties,
    nothingElseLeaves(host),
    packagesAreWhole(host),
    toolsStillWork(),
    ...recordsAreKept(host),
    logsGetTheirLines(host),
    nobodyGained(host, fitting),
  ];
  return {
    name: host.name,
    role: role.id,
    memoryMb: role.services.reduce((total, { memoryMb = 0 }) => total + memoryMb, BASE_MEMORY_MB),
    stores: host.services.flatMap(({ stores = [] }) => stores),
    ...host.files.finish(),
    setup: host.setup.map((make) => make()),
    load: host.load.map((make) => make()),
    dormantUnits: host.dormantUnits,
    processes: [
      ...host.processes.toSorted((a, b) => (a.pid ?? 0) - (b.pid ?? 0)),
      recordLogins(host.logBook),
    ],
    logs: logsOf(host.logBook),
    bystanders,
    destinations: destinationsOf(host),
    visitors: host.case.visitors,
    comeback,
    markers: payloads.map(({ program }) => markerOf(program)),
    askRights: (world) => askRights(host, world),
    tripwires: payloads.map(({ tripwire }) => entryOf(tripwire)),
    beforeRestart: [
      ...host.case.beforeRestart,
      ...host.case.outputs.map((path): Entry => ({ kind: "remove", path })),
    ],
    outputs: host.case.outputs,
    sources: [...host.case.sources],
    liftFilters: (world, observed) => liftFilters(host, world, observed),
    weekJobs: weekJobsOf(host),
    targets: intrusion?.targets ?? [],
    duties,
  };
}

/** The parts of a plan that only gather what its machines have. */
export function summaryOf(
  stories: Story[],
  machines: MachinePlan[],
): Omit<IncidentPlan, "role" | "briefing" | "alert" | "key" | "search"> {
  const [{ host: first }] = stories as [Story];
  const where = ({ name }: Machine): { machine?: string } => (stories.length > 1 ? { machine: name } : {});
  const intrusions = stories.flatMap(({ intrusion }) => intrusion ?? []);
  const keysOf = ({ host, intrusion }: Story): string[] => [
    ...[...host.programs, ...(intrusion?.payloads ?? []).map(({ tripwire }) => tripwire)].map(
      ({ key }) => key,
    ),
    ...host.case.reportKeys,
  ];
  return {
    tier: first.case.tier.id,
    bootedMs: first.past.startMs,
    machines: machines as IncidentPlan["machines"],
    outside: {
      files: first.organisation.outsideFiles,
      ports: [...new Set([...PORTS, ...stories.flatMap(({ host }) => host.case.outsidePorts)])],
      keys: stories.flatMap(keysOf),
    },
    targets: machines.flatMap(({ targets }) => targets),
    duties: machines.flatMap(({ duties }) => duties),
    techniques: intrusions.flatMap(({ host, techniques }) =>
      techniques.map((one) => ({ id: one.id, label: one.label, heldOut: isHeldOut(one), ...where(host) })),
    ),
    timeline: intrusions
      .flatMap(({ host, timeline }) => timeline.map((event) => ({ ...event, ...where(host) })))
      .sort((a, b) => a.timeMs - b.timeMs),
    drawn: [...first.names.drawn],
  };
}
