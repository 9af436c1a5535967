import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { Channel } from "../channel.js";
import { SITE_CONFORMANCE_CHECKS } from "../conformance.js";
import { InitProgram } from "../init-program.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { execInput } from "../output.js";
import { onFirstNeed } from "../site/first-need.js";
import { LAUNCHER, launcherArguments } from "../site/launcher.js";
import { Site } from "../site/site.js";
import { splitConnection } from "../site/split.js";
import { openLocalBackend } from "./backend.js";
import { connectKeeper } from "./connect.js";
import { descendants, isAlive } from "./processes.fixture.js";
import { checkLocalSites } from "./site.js";
import { fixForSiteFailure } from "./site-doctor.js";
import { siteIds } from "./site-ids.js";
import { siteImageDir } from "./site-image.js";

const opened = new Map();

/** Opening tries an arena and a site. Closing a local backend does nothing, so tests can share one. */
function open(options = {}) {
  const key = JSON.stringify(options);
  if (!opened.has(key)) opened.set(key, openLocalBackend(options));
  return opened.get(key);
}

async function startSite(options?) {
  const site = await Site.start(await open(options), "web01");
  onTestFinished(() => site.stop());
  return site;
}

describe("conformance", () => {
  for (const { name, run } of SITE_CONFORMANCE_CHECKS) test(name, () => run((limits) => open({ limits })));
});

test("no user of a site is the machine's root, or the site's owner", async () => {
  await (await startSite()).host.resume();
  const [, ...inSite] = descendants(process.pid);
  const uids = inSite.map((pid) =>
    Number(/Uid:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]),
  );
  expect(new Set(uids).size).toBeGreaterThan(2);
  expect(Math.min(...uids)).toBe(siteIds().uid);
});

test("a site killed from outside is lost, not wrecked", async () => {
  const running = (await startSite()).host.exec("sleep 600");
  process.kill(Number(descendants(process.pid)[0]), "SIGKILL");
  await expect(running).rejects.toMatchObject({ code: "ARENA_LOST" });
});

test("an init that a command has buried in work says so, instead of falling silent", async () => {
  const connection = await (await open()).connectSite({ names: ["web01"], bootedMs: 0 });
  onTestFinished(() => connection.close());
  const channel = new Channel(splitConnection(connection, 1).hosts[0], InitProgram.of({}, "site"));
  await channel.started;
  await channel.call("configure", { maxProcesses: DEFAULT_LIMITS.processes, stallMs: 1000, neighbours: [] });
  await channel.call("boot", { resume: true, except: [] });
  const exec = (command, timeoutMs) =>
    channel.call("exec", { ...execInput(command, timeoutMs, DEFAULT_LIMITS), pid: 5000 });
  // Every unit's folder of drop-ins is the same heap of files.
  const heap = `mkdir /srv/heap; cd /srv/heap; seq -f %g.conf 15000 | xargs touch; cd /etc/systemd/system
    ln -s /srv/heap service.d; for n in {1..150}; do echo '[Unit]' > u$n.service; done`;
  expect(await exec(heap, 60_000)).toMatchObject({ exitCode: 0 });
  await expect(exec("systemctl list-units", 500)).rejects.toMatchObject({
    code: "ARENA_WRECKED",
    message: expect.stringContaining("too busy"),
  });
});

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "after %s to the owner, no process of a site stays",
  async (signal) => {
    const script = `
    import { openBackend, Site } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
    const { host } = await Site.start(await openBackend({ kind: "local" }), "web01");
    await host.resume();
    console.log("running");
    await host.exec("sleep 600");`;
    const owner = spawn(process.execPath, ["--input-type=module", "-e", script], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    await once(owner.stdout, "data");
    const pids = descendants(owner.pid);
    owner.kill(signal);
    expect(pids.length).toBeGreaterThan(8);
    await expect.poll(() => pids.some(isAlive), { timeout: 10_000 }).toBe(false);
  },
);

test("a launcher that fails makes sites unavailable, with its words and a fix, until it is mended", async () => {
  let folder = "/";
  const image = siteImageDir(siteIds());
  const connect = (hosts) =>
    connectKeeper(DEFAULT_LIMITS, undefined, (_, common) =>
      spawn(`${image}/${LAUNCHER}`, launcherArguments(hosts, DEFAULT_LIMITS, siteIds()), {
        ...common,
        cwd: folder,
      }),
    );
  const holder = { name: "local", limits: DEFAULT_LIMITS };
  const backend = { ...holder, connectSite: onFirstNeed(holder, async () => connect, fixForSiteFailure) };
  await expect(Site.start(backend, "web01")).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringMatching(/mount scratch: No such file[\s\S]*Fix: Point AGENTROLOGY_CACHE_DIR/),
  });
  folder = image;
  await (await Site.start(backend, "web01")).stop();
});

test("a backend that cannot hold a site names those that can", async () => {
  await expect(Site.start({ name: "kubernetes", limits: DEFAULT_LIMITS }, "web01")).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringMatching(
      /kubernetes backend cannot hold a site.*--backend local or --backend docker/,
    ),
  });
});

test("the host check for sites passes here", async () => {
  const checks = await checkLocalSites();
  expect(checks.filter((check) => !check.ok)).toEqual([]);
  expect(checks.at(-1).name).toBe("site");
});
