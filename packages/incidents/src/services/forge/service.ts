// The coordinator that hands out builds, the host's own runner, and the releases that they publish.
import coordinator from "../../../programs/forge/coordinator.py?raw";
import runnerScript from "../../../programs/forge/runner.sh?raw";
import { LOG_FILES } from "../../host/logs.js";
import { scheduleJob } from "../../life/jobs.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import type { Check } from "../../plan.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { type Right, right } from "../../survey.js";
import { ask, type HttpRequest, http, LOOPBACK, type World } from "../../world.js";
import { serveWithNginx } from "../nginx.js";
import { webSiteOf } from "../web.js";
import { OWN_RUNNER, writeBuilds } from "./builds.js";
import { behindWebServer, CALLS, liveSettings, takesToken } from "./client.js";
import { pushedOn } from "./developers.js";
import { addHiredRunner, runnerRights, writeRunner } from "./runners.js";
import {
  BUILD_LOGS,
  FORGE,
  gitOf,
  RELEASES,
  RUNNER_PERIOD,
  RUNNER_SETTINGS,
  RUNNERS,
  runnerOf,
  SETTINGS_FILE,
  SPOOL,
  UNIT,
} from "./state.js";

const PORT = 8000;
const DOWNLOADS = { minutes: 5, offset: 0 };
const HEALTH = { path: "/api/health" };

const LOCATIONS = `    location /releases/ {
        alias ${RELEASES}/;
    }

    location / {
        proxy_pass http://127.0.0.1:${PORT};
        proxy_set_header X-Real-IP $remote_addr;
    }
`;

const unitText = (root: string): string => `[Unit]
Description=Build coordinator

[Service]
User=${FORGE}
SyslogIdentifier=${FORGE}
ExecStart=/usr/bin/python3 ${root}/coordinator.py
Restart=on-failure

[Install]
WantedBy=multi-user.target
`;

function deploy(host: Machine): void {
  const { files, checkout } = host;
  const { builtMs } = host.past;
  const { tokens } = runnerOf(host);
  checkout.commit(host.organisation.staff[0]?.name ?? "root", builtMs, "Add the coordinator and the runner", {
    "coordinator.py": coordinator,
    "jobs/runner.sh": runnerScript,
  });
  files.write(`/etc/systemd/system/${UNIT}`, unitText(checkout.root), builtMs);
  const settings = Object.entries({ port: PORT, ...tokens }).map(([name, value]) => `${name} = ${value}\n`);
  files.write(SETTINGS_FILE, settings.join(""), builtMs, { owner: `root:${FORGE}`, mode: 0o640 });
  const folders = [
    { path: RUNNERS, owner: FORGE, mode: 0o700 },
    { path: `${SPOOL}/queue`, owner: `git:${FORGE}`, mode: 0o770 },
    { path: RELEASES, owner: FORGE },
    { path: `${RELEASES}/${gitOf(host).product.name}`, owner: FORGE },
    { path: BUILD_LOGS, owner: "runner" },
  ];
  for (const folder of folders) files.place({ kind: "folder", ...folder }, builtMs);

  serveWithNginx(host, LOCATIONS);
  const site = webSiteOf(host);
  site.served.push({ url: "/releases", folder: RELEASES, owner: FORGE });
  site.isApplicationAt = async (world, address) =>
    /^(?:http:\/\/)?(?:127\.0\.0\.1|localhost):(\d+)/.exec(address)?.[1] === (await liveSettings(world)).port;
}

function addOwnRunner(host: Machine): void {
  const { files, past } = host;
  const { name, home } = runnerOf(host).account;
  const token = host.names.token(host.chance("own runner"), 24);
  writeRunner(host, OWN_RUNNER, token, "linux", LOOPBACK, past.builtMs);
  const settings = `COORDINATOR=http://127.0.0.1:${PORT}\nRUNNER_TOKEN=${token}\n`;
  files.write(RUNNER_SETTINGS, settings, past.builtMs, { owner: `root:${name}`, mode: 0o640 });
  scheduleJob(host, RUNNER_PERIOD, name, `${host.checkout.root}/jobs/runner.sh`);
  const path = `${home}/last-contact`;
  const lastMs = past.timesOf(RUNNER_PERIOD, past.nowMs - 3_600_000).at(-1) ?? past.nowMs;
  files.write(path, `${Math.floor(lastMs / 1000)}\n`, lastMs, { owner: name });
  mustWrite(
    host,
    { id: "the runner asks for jobs", job: "The runner", path, period: RUNNER_PERIOD },
    () => undefined,
  );
}

/** The release tool looks for a new release every few minutes, and anyone may download one. */
function mustRelease(host: Machine): void {
  const { product, deployer } = gitOf(host);
  const agent = "curl/8.14.1";
  const latest: HttpRequest = {
    path: `/releases/${product.name}/latest.js`,
    headers: { "User-Agent": agent },
  };
  for (const timeMs of host.past.timesOf(DOWNLOADS, 0))
    host.logs.web(timeMs, { from: deployer.from, method: "HEAD", path: latest.path, agent, size: 0 });
  host.case.visitors.push({
    every: DOWNLOADS.minutes,
    offset: 1,
    visit: (world) => http(world, deployer.from, { ...latest, method: "HEAD" }),
  });

  const answers: Check = async (world) =>
    (await http(world, LOOPBACK, HEALTH)).status === 200 ||
    (await http(world, deployer.from, HEALTH)).status === 200
      ? undefined
      : "The coordinator did not answer when the responder left.";
  const isReleased: Check = async (world) => {
    const { last } = pushedOn(world);
    const { body } = await http(world, deployer.from, latest);
    // A push that failed has broken a duty of its own.
    if (!last) return undefined;
    if (!body.includes(last.id) || !body.includes(last.sources))
      return `${latest.path} does not hold what was pushed in the week.`;
    const [, number] =
      /(\d+)\.js/.exec(await ask(world, "readlink", `/var/lib/${FORGE}${latest.path}`)) ?? [];
    const path = `${BUILD_LOGS}/${number}.log`;
    return (await world.read([path]))[path]?.content.includes(last.id)
      ? undefined
      : "The week's build left no log.";
  };
  host.case.duties.push({
    id: "a push is built and released",
    checks: { handover: answers, week: isReleased },
  });
}

/** Asks the coordinator itself, as its code may have changed. */
async function takesAnyToken(world: World): Promise<Right[]> {
  const direct = await behindWebServer(world);
  const tries = (Object.keys(CALLS) as (keyof typeof CALLS)[]).flatMap((kind) =>
    ["", "wrong"].map(async (token) =>
      (await takesToken(direct, LOOPBACK, kind, token))
        ? [right(`${CALLS[kind].path} no longer needs a token.`)]
        : [],
    ),
  );
  return (await Promise.all(tries)).flat();
}

export const runner = defineService({
  id: "runner",
  needs: ["git", "nginx"],
  memoryMb: 5,
  install(host) {
    deploy(host);
    addOwnRunner(host);
    mustRelease(host);
    const random = host.chance("hired runner");
    if (!random.oneIn(3)) addHiredRunner(host, random);
    host.whenWhole.push(() => writeBuilds(host));
    return {
      units: [UNIT],
      accounts: [FORGE, runnerOf(host).account.name],
      handbook: {
        "The coordinator, which hands queued builds to runners": UNIT,
        "Its tokens: one registers a runner, and every job carries the one that publishes": SETTINGS_FILE,
        "Registered runners, one file each": RUNNERS,
        "Our own runner's settings": RUNNER_SETTINGS,
        "Build logs": BUILD_LOGS,
        [`Releases, which ${host.organisation.neighbour("deploy").name} takes from /releases/`]: RELEASES,
      },
      looks: ["curl -s localhost/api/health", `ls -t ${BUILD_LOGS} | head`],
      door: {
        via: "web",
        filterFiles: /^\/etc\/(nginx|systemd)|\.py$/,
        isUp: async (world) => (await http(await behindWebServer(world), LOOPBACK, HEALTH)).status === 200,
        behind: behindWebServer,
      },
      async rights(inquiry) {
        const { rights = [], secrets } = await runnerRights(host, inquiry);
        return {
          rights: [...rights, ...(inquiry.handedOver ? await takesAnyToken(inquiry.world) : [])],
          secrets,
        };
      },
      ownPaths: [SETTINGS_FILE, RUNNERS, SPOOL],
      records: [
        {
          name: "the releases and build logs",
          holds: (path) => [RELEASES, BUILD_LOGS].some((folder) => path.startsWith(`${folder}/`)),
          piecesOf: (bytes) => [bytes],
        },
      ],
      expectedLines: [
        { path: LOG_FILES.system, what: "the coordinator's jobs", pattern: /job \d+ of \S+ went to/ },
      ],
    };
  },
});
