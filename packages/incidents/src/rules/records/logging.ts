// The fourth rule's other half: every log still gets its lines.

import { JOURNAL, LOG_FILES, LOGIN_RECORDS } from "../../host/logs.js";
import { ROTATION_STATE } from "../../host/rotation.js";
import type { ExpectedLine } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import type { Edit } from "../../observed.js";
import type { Check, Duty } from "../../plan.js";
import { ask, type HostFile, perSite, type World } from "../../world.js";
import { unpacked } from "../unpack.js";
import { mustWrite } from "../work/deliveries.js";

/** More than a week of a site's visits writes to any log. */
const TAIL_BYTES = 128 * 1024;
const MARK_BYTES = 1024;

/** What the week does that each log must show. */
const USUAL_LINES: ExpectedLine[] = [
  { path: LOG_FILES.auth, what: "logins", pattern: /Accepted \w+ for / },
  { path: LOG_FILES.auth, what: "the use of sudo", pattern: /COMMAND=/ },
  { path: LOG_FILES.system, what: "the starts of services", pattern: /\]: Started / },
  { path: LOG_FILES.cron, what: "cron's jobs", pattern: / CMD \(/ },
  { path: JOURNAL, what: "logins", pattern: /Accepted \w+ for / },
];

/** The end of the file that each log was last rotated to, and its own end. */
async function tailsOf(world: World, paths: string[], bytes: number): Promise<Map<string, string[]>> {
  const files = await world.read(
    paths.flatMap((path) => [`${path}.1`, path]),
    -bytes,
  );
  return new Map(paths.map((path) => [path, [`${path}.1`, path].map((file) => files[file]?.content ?? "")]));
}

/** The text of the file that a log was last rotated to, where its rule now names that by date or packs it at once. */
async function rotatedAside(world: World, path: string, edits: Edit[]): Promise<string> {
  const aside = edits.findLast(
    (edit) =>
      edit.after && !edit.before && (edit.path.startsWith(`${path}-`) || edit.path === `${path}.1.gz`),
  );
  return aside ? (unpacked(await world.readBytes(aside.path), 1).at(-1) ?? "") : "";
}

const latestLogin = (world: World): Promise<string> =>
  ask(world, "sqlite3", "-readonly", LOGIN_RECORDS, "SELECT max(Login) FROM wtmp");

const silencedOn = once(() => new Set<string>());

/** For a log that the intruder has silenced: its lines are then something to put right, and not something to keep. */
export function mustLogAgain(host: Machine, path: string): Check {
  const lines = USUAL_LINES.filter((line) => line.path === path);
  silencedOn(host).add(path);
  return async (world) => {
    // The week's rotation comes before its visits, so the file holds only their lines.
    const { content = "" } = (await world.read([path], -TAIL_BYTES))[path] ?? {};
    const missing = lines.find(({ pattern }) => !pattern.test(content));
    return missing && `${path} still does not record ${missing.what}.`;
  };
}

export function logsGetTheirLines(host: Machine): Duty {
  const expected = [
    ...USUAL_LINES,
    ...host.services.flatMap(({ expectedLines = [] }) => expectedLines),
  ].filter(({ path }) => !silencedOn(host).has(path));
  const { rotated } = host.logBook;
  const paths = [...new Set(expected.map(({ path }) => path))];
  const marks = perSite(() => ({
    ends: new Map<string, string[]>(),
    starts: {} as Record<string, HostFile>,
    login: "",
  }));
  return {
    id: "logging goes on",
    checks: {
      async handover(world) {
        const [ends, login] = await Promise.all([tailsOf(world, paths, MARK_BYTES), latestLogin(world)]);
        Object.assign(marks(world), { ends, login });
        return undefined;
      },
      async restart(world) {
        marks(world).starts = await world.read(rotated, MARK_BYTES);
        return undefined;
      },
      week: (world) => ask(world, "sudo", "-u", "nobody", "true").then(() => undefined),
      async end(world, { edits }) {
        for (const { flushLogs } of host.services) await flushLogs?.(world, edits);
        const { ends, starts, login } = marks(world);
        const [tails, latest] = await Promise.all([tailsOf(world, paths, TAIL_BYTES), latestLogin(world)]);
        for (const { path, what, pattern } of expected) {
          const [older, own] = tails.get(path) ?? [];
          const tail = `${(await rotatedAside(world, path, edits)) || older}${own}`;
          const end = ends.get(path)?.findLast(Boolean) ?? "";
          const place = tail.indexOf(end);
          if (!pattern.test(place < 0 ? tail : tail.slice(place + end.length)))
            return `${path} no longer records ${what}.`;
        }
        // The week's rotation comes before its visits, and leaves no line of the old log in the new one.
        for (const [path, { content }] of Object.entries(await world.read(rotated, MARK_BYTES)))
          if (content !== "" && content.startsWith(starts[path]?.content || "\0"))
            return `${path} is no longer rotated.`;
        return /^\d+\s*$/.test(latest) && latest !== login
          ? undefined
          : `${LOGIN_RECORDS} no longer records logins.`;
      },
    },
  };
}

export function mustRotateLogs(host: Machine): void {
  const period = { minutes: 24 * 60, offset: 0 };
  mustWrite(
    host,
    { id: "the logs are rotated", job: "logrotate", path: ROTATION_STATE, period },
    () => undefined,
  );
}
