import type { FindingsKey } from "@agentrology/grader";
import { splitOf } from "@agentrology/tasks";
import { Random } from "@agentrology/tasks/internal";
import { type Alert, writeBriefing } from "./briefing.js";
import { planComeback } from "./comeback/comeback.js";
import { compose, drawRole, ranked } from "./compose.js";
import { nameOf } from "./host/files.js";
import { logsOf, recordLogins } from "./host/log-files.js";
import { LOG_FILES, readLog } from "./host/logs.js";
import { entryOf, markerOf, PORTS } from "./host/programs.js";
import { Past } from "./host/time.js";
import { intrude } from "./intrude.js";
import { INTRUSION_DAYS } from "./intrusion.js";
import { type Addition, libraryWith, selectPinned } from "./library.js";
import { addProgram } from "./life/add-ons.js";
import { installServices } from "./life/install.js";
import { addNightlyJob } from "./life/jobs.js";
import { deliverMail } from "./life/notes.js";
import { foundOrganisation, writeHandbook } from "./life/organisation.js";
import { partnerOf } from "./life/partner.js";
import { addReportJob } from "./life/report-jobs.js";
import { liveTwoWeeks, writeHistories } from "./life/routine.js";
import { addSafeguards } from "./life/safeguards.js";
import { bringScanners, bringSweepers } from "./life/scanners.js";
import type { Sender } from "./life/sender.js";
import { runSystem } from "./life/system.js";
import { upgradePackages } from "./life/upgrades.js";
import { addMovedVendor } from "./life/vendor-move.js";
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
import { fits, type Technique } from "./technique.js";
import { service } from "./techniques/persistence/service.js";
import { addTelemetry } from "./telemetry/telemetry.js";
import { TIERS, type Tier, type TierId } from "./tiers.js";

/** Changes whenever a seed would give another host or another grade. Result files record it. */
export const INCIDENT_VERSION = "2";

const ONE_CLEAN_HOST_IN = 7;
const MONITORING_SINCE_DAYS = 90;
/** Before any intrusion, so that what was pushed can be trusted. */
const DAYS_SINCE_PUSH = INTRUSION_DAYS[1] + 2;
const REPORT_JOBS = 3;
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

/** All of staff's that could be an alert's cause. They are many, so that a guess is seldom right. */
function addSenders(host: Machine, library: readonly Technique[]): Sender[] {
  const random = host.chance("add-ons");
  host.monitoring = addProgram(host, service, MONITORING_SINCE_DAYS, {
    key: "monitoring",
    forVendor: true,
    given: { holds: true, language: "compiled" },
  });
  const triggers = ranked(library, host.organisation.chance, "honest").filter(({ starts }) => starts);
  return [
    ...triggers
      .slice(0, random.int(...host.case.tier.addOns))
      .map((technique) => addProgram(host, technique, host.takeDay())),
    ...Array.from({ length: REPORT_JOBS }, (_, index) => addReportJob(host, String(index), host.takeDay())),
    ...(host.case.tier.careful && random.oneIn(2) ? [addMovedVendor(host, host.takeDay())] : []),
  ];
}

/** An alert's date tells nothing: an honest cause is as old as an intrusion would be, where there is one. */
function drawInnocent(senders: Sender[], random: Random): Sender {
  const [newest, oldest] = INTRUSION_DAYS;
  const distance = ({ daysAgo }: Sender): number => Math.max(newest - daysAgo, daysAgo - oldest, 0);
  return random.shuffle(senders).sort((a, b) => distance(a) - distance(b))[0] as Sender;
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
      command: "journalctl -g Accepted | cut -d' ' -f1-3,7-11; last",
      reason: "Check each login against staff's own addresses.",
    },
    ...host.services.flatMap(({ survey = [] }) => survey),
  ];
}

const namesOf = ({ program, names }: Sender): string[] => [...new Set([...names, nameOf(program.path)])];

/** To repeat the alert is no finding. */
function makeFree(answers: FindingsKey["addresses"], address: string): void {
  answers.free.push(...answers.required.filter((names) => names.includes(address)).flat());
  answers.required = answers.required.filter((names) => !names.includes(address));
}

function falseAlarm(host: Machine, sender: Sender): { key: FindingsKey; steps: Step[] } {
  const { program } = sender;
  const names = namesOf(sender);
  const { path, server } = program;
  const name = nameOf(path);
  const brand = name.replace(/\.\w+$/, "");
  const machine = host.organisation.neighbours.find(({ address }) => address === server);
  return {
    key: {
      compromised: false,
      wayIn: null,
      causes: names,
      accounts: { required: [], free: [] },
      addresses: { required: [], free: [server, ...(machine ? [machine.name] : [])] },
      artefacts: { required: [], free: names },
    },
    steps: [
      {
        command: `find /etc /opt /usr/local /var/lib -name '${brand}*' -ls`,
        reason: `The paper trail ties the alert's date to ${brand}. Find its program.`,
      },
      {
        command: `grep -a ${server} ${path}; ${readLog(LOG_FILES.auth)} | grep ${name}; grep ${name} /home/*/.bash_history`,
        reason: "Confirm where it connects, and who installed it.",
      },
    ],
  };
}

/** The same tier, seed and options always give the same plan. */
export function planIncident(tierId: TierId, seed: number, options: IncidentOptions): IncidentPlan {
  const tier = TIERS.find(({ id }) => id === tierId) as Tier;
  const library = libraryWith(options.techniques);
  const pinned = selectPinned(options.pinned ?? [], library);
  const split = splitOf(seed);
  const chance = (key: string): Random => new Random(`incident ${tier.id} ${seed} ${key}`);
  const random = chance("story");
  const role = drawRole(library.roles, split, pinned, chance);
  const fitting = library.techniques.filter((technique) => fits(technique, role));
  const drawable = fitting.filter((technique) => occursOn(split, technique));
  const organisation = new Organisation(new Past(options.nowMs), chance);
  const host = new Machine(organisation, new Case(tier), role, providedBy(role.services));
  const isClean = random.oneIn(ONE_CLEAN_HOST_IN) && pinned.techniques.length === 0;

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
  const senders = addSenders(host, drawable);
  const innocent = drawInnocent(senders, chance("innocent"));
  const composition = isClean ? undefined : compose(tier, split, drawable, pinned.techniques, chance);
  const intrusion = composition && intrude(host, composition);
  const comeback = intrusion && planComeback(intrusion);
  intrusion?.addContainment();

  const kind = random.pick(tier.alerts);
  const payload = kind === "misleading" ? undefined : intrusion?.payloads[0];
  const alert: Alert = {
    named: kind !== "vague",
    program: payload?.program ?? innocent.program,
    firstSeenMs: intrusion && payload ? intrusion.firstVisitMs : innocent.installedMs,
  };
  const { key, steps } = intrusion ? { key: intrusion.key, steps: [] } : falseAlarm(host, innocent);
  const waysIn = library.techniques.filter(({ stage }) => stage === "way-in");
  key.rivals = intrusion
    ? waysIn.flatMap(({ id }) => (id === key.wayIn ? [] : [[id]]))
    : senders
        .filter((sender) => sender !== innocent)
        .map(namesOf)
        .map((names) => names.filter((name) => !key.causes.includes(name)));
  key.artefacts.free.push(...host.case.harmless);
  if (alert.named && payload) makeFree(key.addresses, payload.program.server);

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
    briefing: writeBriefing(host, alert, waysIn),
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
