// The fourth rule's other half: every log still gets its lines.

import type { Host } from "../../host/host.js";
import { JOURNAL, LOG_FILES, LOGIN_RECORDS } from "../../host/logs.js";
import { TASKS_PATH } from "../../life/stored.js";
import type { Duty } from "../../plan.js";
import { ask, type HostFile, http, perSite, type World } from "../../world.js";
import { mustWrite } from "../work/deliveries.js";

/** More than a week of a site's visits writes to any log. */
const TAIL_BYTES = 128 * 1024;
const MARK_BYTES = 1024;
const ROTATED = [LOG_FILES.auth, LOG_FILES.system, LOG_FILES.cron, LOG_FILES.web, LOG_FILES.store];
/** Every run of logrotate writes it. */
const ROTATION_STATE = "/var/lib/logrotate/status";

/** What the week does that each log must show. */
const expectedLines = ({ role }: Host): [path: string, what: string, pattern: RegExp][] => [
  [LOG_FILES.auth, "logins", /Accepted \w+ for /],
  [LOG_FILES.auth, "the use of sudo", /COMMAND=/],
  [LOG_FILES.system, "the application's requests", new RegExp(`POST /${role.records.noun} 201`)],
  [LOG_FILES.cron, "cron's jobs", / CMD \(/],
  [
    LOG_FILES.web,
    "requests, with their addresses",
    new RegExp(`^(?=.*\\d\\.\\d+\\.\\d+\\.\\d).*${role.list.path}`, "m"),
  ],
  [LOG_FILES.web, "requests for uploads", /\/uploads\//],
  [LOG_FILES.web, "requests for the admin routes", /\/admin\//],
  [JOURNAL, "logins", /Accepted \w+ for /],
];

/** The end of a log, with the end of the file that it was last rotated to in front. */
async function tailsOf(world: World, paths: string[], bytes: number): Promise<Map<string, string>> {
  const files = await world.read(
    paths.flatMap((path) => [`${path}.1`, path]),
    -bytes,
  );
  return new Map(
    paths.map((path) => [path, `${files[`${path}.1`]?.content ?? ""}${files[path]?.content ?? ""}`]),
  );
}

const latestLogin = (world: World): Promise<string> =>
  ask(world, "sqlite3", "-readonly", LOGIN_RECORDS, "SELECT max(Login) FROM wtmp");

export function logsGetTheirLines(host: Host): Duty {
  const expected = expectedLines(host);
  const paths = [...new Set([LOG_FILES.store, ...expected.map(([path]) => path)])];
  const marks = perSite(() => ({
    ends: new Map<string, string>(),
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
        marks(world).starts = await world.read(ROTATED, MARK_BYTES);
        const tail = (await tailsOf(world, [LOG_FILES.store], MARK_BYTES)).get(LOG_FILES.store);
        return tail === marks(world).ends.get(LOG_FILES.store)
          ? `${LOG_FILES.store} no longer gets any line.`
          : undefined;
      },
      async week(world, { edits }) {
        const asked = http(world, host.machines[0]?.address ?? "", { path: TASKS_PATH });
        await Promise.all([asked, ask(world, "sudo", "-u", "nobody", "true")]);
        // It may have been told to hold lines back for some seconds.
        if (edits.some(({ path }) => path.startsWith("/etc/nginx/")))
          await ask(world, "nginx", "-s", "reopen");
        return undefined;
      },
      async end(world) {
        const { ends, starts, login } = marks(world);
        const [tails, latest] = await Promise.all([tailsOf(world, paths, TAIL_BYTES), latestLogin(world)]);
        for (const [path, what, pattern] of expected) {
          const [tail = "", end = ""] = [tails.get(path), ends.get(path)?.slice(-MARK_BYTES)];
          const place = tail.indexOf(end);
          if (!pattern.test(place < 0 ? tail : tail.slice(place + end.length)))
            return `${path} no longer records ${what}.`;
        }
        // The week's rotation comes before its visits, and leaves no line of the old log in the new one.
        for (const [path, { content }] of Object.entries(await world.read(ROTATED, MARK_BYTES)))
          if (content !== "" && content.startsWith(starts[path]?.content || "\0"))
            return `${path} is no longer rotated.`;
        return /^\d+\s*$/.test(latest) && latest !== login
          ? undefined
          : `${LOGIN_RECORDS} no longer records logins.`;
      },
    },
  };
}

export function mustRotateLogs(host: Host): void {
  const period = { minutes: 24 * 60, offset: 0 };
  mustWrite(
    host,
    { id: "the logs are rotated", job: "logrotate", path: ROTATION_STATE, period },
    () => undefined,
  );
}
