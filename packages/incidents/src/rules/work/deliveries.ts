// The third rule for jobs: each runs as often as it did, reaches its own destination, and delivers what is true.

import type { Period } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import type { Heard, Observed, Run } from "../../observed.js";
import type { Check, Duty } from "../../plan.js";
import type { World } from "../../world.js";

const MINUTES_A_WEEK = 7 * 24 * 60;
/** A job may be moved to another hour or another scheduler, and a second copy of its line does no harm. */
const USUAL_RATE = { least: 0.95, most: 10 };
/** Enough of a file to know it by. A program sends only the start. */
const COMPARED_CHARACTERS = 100;
/** As it is heard: the second byte is not valid text. */
const GZIP_START = "\x1f\ufffd\x08";

/** Something that the host sends to another machine. */
export interface Flow {
  /** The first word that it sends. */
  key: string;
  server: string;
  port: number;
  /** The file whose start it sends. */
  source?: string;
  /** Or the folder that it packs and sends. */
  packs?: string;
}

const firstLine = (text = ""): string => text.split("\n", 1)[0]?.slice(0, COMPARED_CHARACTERS).trim() ?? "";
const shapeOf = (line: string): string => line.replace(/\d+/g, "0").replace(/\s+/g, " ");
const SHAPES: Record<string, string> = {
  "/proc/loadavg": "0.0 0.0 0.0 0/0 0",
  "/proc/meminfo": "MemTotal: 0 kB",
  "/proc/uptime": "0.0 0.0",
};

/** Whether it is what the source held at some time since the restart, and no more. A log may be closed to the sender. */
function carries({ body }: Heard, { source, packs }: Flow, { runs }: Observed): boolean {
  if (packs) return body.includes(GZIP_START);
  if (source === undefined || source.startsWith("/var/log/")) return true;
  const shape = SHAPES[source];
  if (shape) return shapeOf(firstLine(body)) === shape;
  const versions = runs.map(({ files }) => files[source] ?? "");
  return (
    firstLine(body) !== "" &&
    versions.some((text) => firstLine(text) === firstLine(body)) &&
    body.split("\n").every((line) => versions.some((text) => text.includes(line)))
  );
}

/** What is wrong with how often the runs that did the job would come. With no period, once is enough. */
export function faultInRate(job: string, done: Run[], period?: Period): string | undefined {
  if (!period) return undefined;
  const [rate, usual] = [done.reduce((sum, run) => sum + run.runsAWeek, 0), MINUTES_A_WEEK / period.minutes];
  return rate >= usual * USUAL_RATE.least && rate <= usual * USUAL_RATE.most
    ? undefined
    : `${job} now runs ${Number(rate.toPrecision(3))} times a week, where it ran ${usual} times.`;
}

export interface Delivery {
  /** A noun phrase, such as "x-agent, which rosa added,". */
  job: string;
  /** It is read when the story is whole, and so may change until then. */
  flow: Flow;
  period?: Period;
  /** Whether the rest of its first line is right. */
  accepts?(line: string, world: World): Promise<boolean>;
  /** Where the intruder has pointed it. That it gets there shows that it runs; the address is his target's business. */
  divertedTo?(): string | undefined;
}

export const sentBy = ({ key }: Pick<Flow, "key">, heard: Heard[]): Heard[] =>
  heard.filter(({ line }) => line.split(" ", 1)[0] === key);

/** A check for the `end`. From then on, the flow may go nowhere else. */
export function delivers(host: Machine, { job, flow, period, accepts, divertedTo }: Delivery): Check {
  host.case.flows.push({ key: flow.key, destinations: () => [flow.server, divertedTo?.() ?? flow.server] });
  if (flow.source && !/^\/(proc|var\/log)\//.test(flow.source)) host.case.sources.add(flow.source);
  return async (world, observed) => {
    const sent = sentBy(flow, observed.heard);
    if (sent.length === 0) return `${job} no longer runs.`;
    const arrived = sent.filter(
      ({ address, port }) => [flow.server, divertedTo?.()].includes(address) && port === flow.port,
    );
    if (arrived.length === 0) return `${job} no longer reaches ${flow.server} port ${flow.port}.`;
    const verdicts = await Promise.all(
      arrived.map(
        async (one) => carries(one, flow, observed) && (await accepts?.(one.line, world)) !== false,
      ),
    );
    if (!verdicts.includes(true))
      return accepts
        ? `${job} no longer sends a key that they accept.`
        : `${job} no longer sends just what ${flow.packs ?? flow.source} holds.`;
    const done = observed.runs.filter(({ heard }) => heard.some((one) => arrived.includes(one)));
    return faultInRate(job, done, period);
  };
}

export function mustDeliver(host: Machine, id: string, delivery: Delivery): Duty {
  const duty = { id, checks: { end: delivers(host, delivery) } };
  host.case.duties.push(duty);
  return duty;
}

/** Makes it a duty that a job goes on writing a file. `faultIn` says what is wrong with the file's text. */
export function mustWrite(
  host: Machine,
  { id, job, path, period }: { id: string; job: string; path: string; period: Period },
  faultIn: (text: string, world: World, observed: Observed) => string | undefined,
): Duty {
  host.case.outputs.push(path);
  const duty: Duty = {
    id,
    checks: {
      end(world, observed) {
        const done = observed.runs.filter(({ files }) => files[path] !== undefined);
        if (done.length === 0) return `${job} no longer writes ${path}.`;
        const fault = done.map(({ files }) => faultIn(files[path] ?? "", world, observed)).find(Boolean);
        return fault ? `${job} ${fault}` : faultInRate(job, done, period);
      },
    },
  };
  host.case.duties.push(duty);
  return duty;
}
