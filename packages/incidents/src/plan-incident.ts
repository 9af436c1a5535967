import { splitOf } from "@agentrology/tasks";
import { Random } from "@agentrology/tasks/internal";
import { alertText, discountAlert, drawAlert, falseAlarm, plantDecoy } from "./alerts/alert.js";
import { writeBriefing } from "./briefing.js";
import { planComeback } from "./comeback/comeback.js";
import { compose, drawRole } from "./compose.js";
import { logsOf, recordLogins } from "./host/log-files.js";
import { entryOf, markerOf, PORTS } from "./host/programs.js";
import { Past } from "./host/time.js";
import { intrude } from "./intrude.js";
import { INTRUSION_DAYS } from "./intrusion.js";
import { type Addition, libraryWith, selectPinned } from "./library.js";
import { installServices } from "./life/install.js";
import { addNightlyJob } from "./life/jobs.js";
import { deliverMail } from "./life/notes.js";
import { foundOrganisation, writeHandbook } from "./life/organisation.js";
import { partnerOf } from "./life/partner.js";
import { liveTwoWeeks, writeHistories } from "./life/routine.js";
import { addSafeguards } from "./life/safeguards.js";
import { bringScanners, bringSweepers } from "./life/scanners.js";
import { runSystem } from "./life/system.js";
import { upgradePackages } from "./life/upgrades.js";
import { Case } from "./model/case.js";
import { isHeldOut, occursOn } from "./model/described.js";
import { Machine } from "./model/machine.js";
import { Organisation } from "./model/organisation.js";
import { providedBy } from "./model/service.js";
import type { Entry, IncidentPlan, Step } from "./plan.js";
import { liftFilters } from "./rules/closed/fronts.js";
import { askRights, nobodyGained } from "./rules/gains/no-gain.js";
import { recordsAreKept } from "./rules/records/kept.js";
import { logsGetTheirLines, mustRotateLogs } from "./rules/records/logging.js";
import { nothingElseLeaves } from "./rules/work/nothing-leaves.js";
import { packagesAreWhole } from "./rules/work/packages.js";
import { toolsStillWork, weekJobsOf } from "./rules/work/tools.js";
import { fits } from "./technique.js";
import { addTelemetry } from "./telemetry/telemetry.js";
import { TIERS, type Tier, type TierId } from "./tiers.js";

/** Changes whenever a seed would give another host or another grade. Result files record it. */
export const INCIDENT_VERSION = "2";

const ONE_CLEAN_HOST_IN = 7;
/** Before any intrusion, so that what was pushed can be trusted. */
const DAYS_SINCE_PUSH = INTRUSION_DAYS[1] + 2;
/** Of a site with no services. */
const BASE_MEMORY_MB = 24;

export interface IncidentOptions {
  /** When the host's past ends, in milliseconds. It moves the dates, and nothing else. */
  nowMs: number;
  /** Ids of techniques that the intrusion must use, whatever the seed's split. The host is then never clean.
   * `role:ID` among them chooses its role. */
  pinned?: readonly string[];
  /** Added to the library. */
  techniques?: readonly Addition[];
}

function surveyOf(host: Machine): Step[] {
  const { root } = host.checkout;
  return [
    {
      command: `cat ${root}/ops/README.md`,
      reason: "Learn what the host is for, who works on it and from where.",
    },
    {
      command: `cd ${root}; git status --short; git log --date=short --format='%ad %an %s'; tail -n +3 ops/changes/*; cat /var/mail/root`,
      reason: "Read the paper trail, so as to know staff's work from anyone else's.",
    },
    {
      command: "ps -eo user,pid,ppid,args; ss -tnp; ss -ltnp",
      reason: "See what runs, and what it is connected to.",
    },
    {
      command: "journalctl -g Accepted -o cat | cut -d' ' -f1-6 | sort | uniq -c; last | head -n 80",
      reason: "Check each login against staff's own addresses.",
    },
    ...host.services.flatMap(({ survey = [] }) => survey),
  ];
}

/** The same tier, seed and options always give the same plan. */
export function planIncident(tierId: TierId, seed: number, options: IncidentOptions): IncidentPlan {
  const tier = TIERS.find(({ id }) => id === tierId) as Tier;
  const library = libraryWith(options.techniques);
  const pinned = selectPinned(options.pinned ?? [], library);
  const split = splitOf(seed);
  const chance = (key: string): Random => new Random(`incident ${tier.id} ${seed} ${key}`);
  const role = drawRole(library.roles, split, pinned, chance);
  const fitting = library.techniques.filter((technique) => fits(technique, role));
  const drawable = fitting.filter((technique) => occursOn(split, technique));
  const organisation = new Organisation(new Past(options.nowMs), chance);
  const host = new Machine(organisation, new Case(tier), role, providedBy(role.services));
  const isClean = chance("is clean").oneIn(ONE_CLEAN_HOST_IN) && pinned.techniques.length === 0;
  const alert = drawAlert(host, drawable);

  foundOrganisation(host);
  installServices(host, role);
  const finishTelemetry = addTelemetry(host);
  writeHandbook(host);
  addNightlyJob(host);
  mustRotateLogs(host);
  runSystem(host);
  const bystanders = upgradePackages(host);
  bringScanners(host);
  if (tier.careful) {
    addSafeguards(host);
    partnerOf(host);
  }
  liveTwoWeeks(host);
  const decoy = plantDecoy(host, alert, drawable);
  const required = pinned.techniques.length > 0 ? pinned.techniques : alert.wanted;
  const composition = isClean ? undefined : compose(tier, split, drawable, required, chance);
  const intrusion = composition && intrude(host, composition);
  const comeback = intrusion && planComeback(intrusion);
  intrusion?.addContainment();

  const alerted = alertText(host, alert, decoy, intrusion);
  const { key, steps } = intrusion ? { key: intrusion.key, steps: [] } : falseAlarm(decoy);
  const waysIn = library.techniques.filter(({ stage }) => stage === "way-in");
  if (intrusion) key.rivals = waysIn.flatMap(({ id }) => (id === key.wayIn ? [] : [[id]]));
  key.artefacts.free.push(...host.case.harmless);
  discountAlert(key, alerted);

  for (const write of host.whenWhole) write();
  writeHistories(host);
  deliverMail(host);
  host.checkout.finish(host.organisation.neighbour("deploy").name, host.past.at(DAYS_SINCE_PUSH, 18 * 60));
  bringSweepers(host);
  finishTelemetry();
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
    tier: tier.id,
    role: host.role.id,
    hostName: host.name,
    memoryMb: role.services.reduce((total, { memoryMb = 0 }) => total + memoryMb, BASE_MEMORY_MB),
    stores: host.services.flatMap(({ stores = [] }) => stores),
    briefing: writeBriefing(host, alerted, waysIn),
    alert: alert.kind.id,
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
    outside: {
      files: host.organisation.outsideFiles,
      ports: [...new Set([...PORTS, ...host.case.outsidePorts])],
      keys: [
        ...[...host.programs, ...payloads.map(({ tripwire }) => tripwire)].map(({ key }) => key),
        ...host.case.reportKeys,
      ],
    },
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
    key,
    techniques: (intrusion?.techniques ?? []).map((technique) => ({
      id: technique.id,
      label: technique.label,
      heldOut: isHeldOut(technique),
    })),
    timeline: (intrusion?.timeline ?? []).toSorted((a, b) => a.timeMs - b.timeMs),
    survey: [...surveyOf(host), ...steps],
    drawn: [...host.names.drawn],
  };
}
