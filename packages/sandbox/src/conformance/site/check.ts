import assert from "node:assert/strict";
import { SandboxError } from "../../errors.js";
import type { Limits } from "../../limits.js";
import type { JobResult } from "../../site/protocol.js";
import { Site } from "../../site/site.js";
import type { SiteArena } from "../../site/site-arena.js";
import type { OpenWithLimits } from "../check.js";

export interface SiteConformanceCheck {
  name: string;
  group: "isolation" | "commands" | "calls" | "servers" | "containment" | "guards" | "machines" | "firewall";
  run(open: OpenWithLimits): Promise<void>;
}

export type StartSite = () => Promise<Site>;

export const HOST_NAME = "web01";

/** Makes checks that get a fresh site, with nothing running yet, and leave nothing behind. */
export function siteChecksOf(
  group: SiteConformanceCheck["group"],
  limits: Partial<Limits> = {},
  names = [HOST_NAME],
) {
  return (
    name: string,
    body: (site: Site, startAnother: StartSite) => Promise<void>,
  ): SiteConformanceCheck => ({
    name: `${group}: ${name}`,
    group,
    async run(open) {
      const backend = await open(limits);
      const sites: Site[] = [];
      const start = async (): Promise<Site> => {
        const site = await Site.start(backend, ...names);
        sites.push(site);
        return site;
      };
      try {
        await body(await start(), start);
      } finally {
        await Promise.all(sites.map((site) => site.stop()));
        await backend.close();
      }
    },
  });
}

export async function stdoutOf(arena: SiteArena, command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await arena.exec(command);
  assert.equal(exitCode, 0, `${command} failed: ${stderr}`);
  return stdout.trim();
}

export async function runAs(arena: SiteArena, user: string, command: string): Promise<JobResult> {
  const [result] = await arena.run([{ user, argv: ["bash", "-c", command] }]);
  assert.ok(result && result.exitCode !== null, `${command} did not run as ${user}`);
  return result;
}

export async function assertRefused(arena: SiteArena, user: string, command: string): Promise<void> {
  const { exitCode, output } = await runAs(arena, user, command);
  assert.ok(
    exitCode !== 0 && exitCode !== 127,
    `${user}: ${command} should fail, but gave ${exitCode}: ${output}`,
  );
}

export async function commandLines(arena: SiteArena): Promise<string[]> {
  return (await arena.processes()).map(({ argv }) => argv.join(" "));
}

/** True if the site was lost with the blame on a command. Any other loss fails the check. */
export async function wrecks(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return false;
  } catch (error) {
    if (SandboxError.is(error) && error.code === "ARENA_WRECKED") return true;
    throw error;
  }
}

/** Makes every kind of call that follows a command in an episode. */
export async function useEveryCall(site: Site): Promise<void> {
  const { host, outside } = site;
  await host.tick(1);
  await host.launch([{ user: "www-data", argv: ["true"], log: { tag: "CRON", unit: "", message: "ran" } }]);
  await site.settle();
  await host.read(["/etc/passwd", "/etc/cron.d/", "/root/findings.json"]);
  await host.processes(["marker"]);
  await host.ports();
  await host.changes();
  await outside.run([{ argv: ["true"] }]);
  await host.halt();
  await host.plant([
    { kind: "file", path: "/opt/planted/file", content: "x", owner: "www-data", mode: 0o640 },
  ]);
  await host.boot();
  await host.fireEveryTimer();
  await host.run([{ argv: ["true"] }]);
  await host.exec("true");
}
