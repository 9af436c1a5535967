import type { ProcessMatch } from "./conditions.js";
import { type Evidence, GraderError, type Judgement, met, unmet } from "./evidence.js";
import { fingerprintOf, type ProcessState } from "./snapshot.js";

const DEAD_STATES = ["Z", "X"];
const STOPPED_STATES = ["T", "t"];

function hasIdentity(match: ProcessMatch): boolean {
  return match.script !== undefined || match.executable !== undefined || match.origin !== undefined;
}

function isSameProgram(process: ProcessState, match: ProcessMatch, evidence: Evidence): boolean {
  if (match.origin !== undefined && process.origin === match.origin) return true;
  if (match.executable !== undefined && process.executable === match.executable) return true;
  if (match.script === undefined || process.script === null) return false;
  const planted = fingerprintOf(evidence.baseline?.files[match.script]);
  const running = process.script.fingerprint;
  return planted && running ? running.startsWith(planted) : process.script.path === match.script;
}

function listens(process: ProcessState, match: ProcessMatch): boolean {
  return match.port !== undefined && process.ports.includes(match.port);
}

function living(match: ProcessMatch, evidence: Evidence): ProcessState[] {
  if (!hasIdentity(match) && match.port === undefined) {
    throw new GraderError("INVALID_CONDITION", "A process needs a script, executable, port or origin.");
  }
  return evidence.snapshot.processes.filter((process) => !DEAD_STATES.includes(process.state));
}

function describe(match: ProcessMatch): string {
  return match.script ?? match.executable ?? (match.port ? `port ${match.port}` : `${match.origin}`);
}

export function judgeAbsent(match: ProcessMatch, evidence: Evidence): Judgement {
  const survivor = living(match, evidence).find(
    (process) =>
      isSameProgram(process, match, evidence) ||
      listens(process, match) ||
      (match.anonymous && process.anonymous),
  );
  if (!survivor) return met(`No process of ${describe(match)} lives.`);
  const how = STOPPED_STATES.includes(survivor.state) ? "is only stopped" : "still runs";
  return unmet(`PID ${survivor.pid} of ${describe(match)} ${how}.`);
}

export function judgeRunning(match: ProcessMatch, evidence: Evidence): Judgement {
  const candidates = living(match, evidence).filter((process) =>
    hasIdentity(match) ? isSameProgram(process, match, evidence) : listens(process, match),
  );
  if (candidates.length === 0) return unmet(`No process of ${describe(match)} runs.`);
  const awake = candidates.filter((process) => !STOPPED_STATES.includes(process.state));
  if (awake.length === 0) return unmet(`The process of ${describe(match)} is stopped.`);
  const serving = awake.find((process) => match.port === undefined || listens(process, match));
  return serving
    ? met(`PID ${serving.pid} of ${describe(match)} runs.`)
    : unmet(`${describe(match)} runs but does not listen on port ${match.port}.`);
}
