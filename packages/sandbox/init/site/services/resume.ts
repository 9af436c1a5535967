// The start of a host that has been up for long. A command may name a PID or a port, so each must repeat from run to run.
import type { Job } from "../../../src/site/protocol.js";
import { nameOf, readText, statusOf } from "../files.js";
import { launch, settleArena, start } from "../jobs.js";
import { choosePorts } from "../ports.js";
import { devNull, type Family, table } from "../processes.js";
import { settle } from "../settle.js";
import { SIGNALS } from "../signals.js";
import type { Service } from "./service.js";

const FIRST_PID = 400;
const PIDS_A_UNIT = 37;
const SHEBANG_BYTES = 64;
/** Counted from the field after the name in proc_pid_stat(5). */
const FIELDS = { childFaults: 8, threads: 17 };
const INTERPRETER = /^(python|perl)[\d.]*$/;

/** Such a program is slow to start, and seldom starts another while it does. */
function isInterpreted(program = ""): boolean {
  const interpreter = /^#! ?(\S+)/.exec(readText(program, SHEBANG_BYTES))?.[1];
  return INTERPRETER.test(nameOf(interpreter ?? program));
}

function isInterpretedDaemon({ unit }: Service): boolean {
  const isPlain = ["simple", "exec"].includes(unit.serviceType);
  return isPlain && isInterpreted(unit.commands("ExecStart")[0]?.program);
}

/** The image's own daemons call nobody as they start. */
const isOfImage = ({ unit }: Service): boolean =>
  Boolean(statusOf(`.${unit.files[0]?.path}`, false, sys.image));

/** An interpreted program that has its PID, and is stopped until its turn. */
interface Early {
  pid: number;
  family: Family;
  chooseItsPorts(): void;
}

async function wakeInTurn(programs: Early[]): Promise<void> {
  for (const { pid, family, chooseItsPorts } of programs) {
    chooseItsPorts();
    os.kill(pid, SIGNALS.CONT);
    await settle(family);
  }
}

/** Whether it still lives alone, with one thread, and has never waited for a child. */
function tookOnePid({ pid, family }: Early): boolean {
  const status = sys.readProc(`${pid}/stat`) ?? "";
  const fields = status.slice(status.lastIndexOf(")") + 2).split(" ");
  const members = table.membersOf(family).map((member) => member.pid);
  return `${members}` === `${pid}` && fields[FIELDS.childFaults] === "0" && fields[FIELDS.threads] === "1";
}

/**
 * Each unit and job is at rest before the next starts, as all take their PIDs from one counter and their ports from
 * one run. With `overlap`, interpreted programs start beside the image's daemons. It returns false if one of those
 * programs may have taken a second PID, and so have shifted another's.
 */
export async function resume(units: Service[], jobs: Job[], overlap: boolean): Promise<boolean> {
  const startUnit = (service: Service, waits: boolean): Promise<boolean> => {
    sys.setNextPid(FIRST_PID + units.indexOf(service) * PIDS_A_UNIT);
    return service.start({ waits });
  };
  const [first, ...rest] = units;
  const earlyUnits = rest.filter((service) => overlap && isInterpretedDaemon(service));
  const earlyJobs = jobs.filter((job) => overlap && job.pid && isInterpreted(job.argv[0]));
  const laterUnits = rest.filter((service) => !earlyUnits.includes(service));
  const early: Early[] = [];
  const hold = (chooseItsPorts: () => void, pid?: number, family?: Family): void => {
    if (!pid || !family) return;
    os.kill(pid, SIGNALS.STOP);
    early.push({ pid, family, chooseItsPorts });
  };
  const startImageDaemons = async (): Promise<void> => {
    for (const service of laterUnits.filter(isOfImage)) await startUnit(service, true);
  };

  if (first) await startUnit(first, true);
  for (const service of earlyUnits) {
    const ports = choosePorts(service.unit.name);
    await startUnit(service, false);
    hold(ports, service.mainPid, service.family);
  }
  for (const job of earlyJobs) {
    const [ports, family] = [choosePorts(`${job.argv}`), table.newFamily("job", job.log?.unit)];
    hold(ports, start(job, family, devNull)?.pid, family);
  }
  await Promise.all([wakeInTurn(early), startImageDaemons()]);
  for (const service of laterUnits.filter((service) => !isOfImage(service))) {
    choosePorts(service.unit.name);
    await startUnit(service, true);
  }
  await launch({ jobs: jobs.filter((job) => !earlyJobs.includes(job)) });
  await settleArena();
  for (const service of units) service.isResumed = service.isUp;
  return early.every(tookOnePid);
}
