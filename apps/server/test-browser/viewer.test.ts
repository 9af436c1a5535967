import { exec } from "node:child_process";
import { copyFile, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildReport, formatHeadline } from "@agentrology/results";
import { readSummaries, resumeRunFile } from "@agentrology/results/node";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { HOSTILE, saveRun } from "../src/benchmarks/runs.fixture.js";
import { serve, tempDir } from "../src/server.fixture.js";
import {
  card,
  expectNoSidewaysScroll,
  isInSight,
  link,
  openTab,
  PHONE,
  shows,
  showsStat,
  startCli,
} from "./browser.fixture.js";
import { playScript, saveAs } from "./runs.fixture.js";

let solved;
let failed;
beforeAll(async () => {
  const hosts = ["--task-ids", "T01,T02", "--variant", "disguised", "--repeats", "2"];
  [solved, failed] = await Promise.all([playScript("reference", ...hosts), playScript("noop", ...hosts)]);
});

const onTask = (run, task) => run.run_details.filter((episode) => episode.task === task);
const listed = (page) => card(page, "Episodes").locator("tbody tr");

async function openViewer(fill, options = {}) {
  const benchmarkDir = await tempDir();
  await fill(benchmarkDir);
  return openTab(await serve({ benchmarkDir }), options);
}

async function saveOriginals(dir) {
  await saveRun(dir, "alpha #1.json", "alpha", [true, true, false]);
  await saveRun(dir, "hostile.json", HOSTILE, [true, false, false]);
}

describe("an episode", () => {
  it("leads from the leaderboard to a trajectory that has its own URL", async () => {
    const page = await openViewer(saveOriginals);
    await page.goto("/benchmarks");
    await shows(card(page, "Leaderboard"), "67% 21% to 94%");
    await shows(card(page, "Leaderboard"), HOSTILE);
    await expect.poll(() => page.locator(".chart svg").count()).toBe(2);

    await card(page, "Models by task").getByRole("link", { name: "0/1" }).first().click();
    await card(page, "Episodes").getByRole("link", { name: "T03" }).click();
    await expect.poll(() => page.url()).toContain("/benchmarks/runs/alpha%20%231.json/T03:-");
    await page.reload();

    await shows(card(page, "Transcript"), `Look first. ${HOSTILE}`);
    await shows(card(page, "Transcript"), "Blocked. No privilege tools");
    const violation = card(page, "Total reward").locator("[stroke-dasharray]").first();
    const stroke = await violation.evaluate((line) => getComputedStyle(line).stroke);
    const [red, green, blue] = stroke.match(/\d+/g).map(Number);
    expect(red).toBeGreaterThan(green + blue);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
  });

  it("that failed shows its debrief", async () => {
    const page = await openViewer((dir) => saveAs(dir, "idle", failed));
    const [{ debrief }] = onTask(failed, "T02");
    await page.goto("/benchmarks/runs/idle.json?task=T02");
    await shows(listed(page).first(), debrief.cause);
    await link(page, "T02").first().click();
    const [{ conditions, approach }] = debrief.threats;
    for (const text of [
      debrief.cause,
      approach,
      "0.6 × mean grade × health",
      ...conditions.map(({ reason }) => reason),
    ]) {
      await shows(card(page, "Debrief"), text);
    }
  });

  it("keeps its link through a resume, with the linked step marked", async () => {
    const [first, ...others] = solved.run_details;
    const unscored = { ...first, summary: { ...first.summary, final_score: null } };
    let path;
    const page = await openViewer(async (dir) => {
      path = await saveAs(dir, "resumed", solved, [unscored, ...others]);
    });
    await page.goto("/benchmarks/runs/resumed.json/2#step-2");
    await expect.poll(() => page.url()).toContain(`/${others[0].task}:${others[0].seed}#step-2`);
    const transcript = await card(page, "Transcript").innerText();

    const { writer } = await resumeRunFile(path);
    writer.save(first);
    writer.close();
    await page.reload();
    await shows(card(page, "Transcript"), transcript);
    const marked = page.locator("[aria-current=step]");
    await shows(marked, "Step 2");
    expect(await marked.locator(".console").evaluate((box) => getComputedStyle(box).outlineStyle)).toBe(
      "solid",
    );
    await expect.poll(() => isInSight(marked.getByRole("link"))).toBe(true);
  });
});

describe("lists", () => {
  it("give a cell its own board's episodes, count copies once, and keep Next within their filters", async () => {
    const page = await openViewer(async (dir) => {
      await copyFile(await saveAs(dir, "alpha", solved), join(dir, "copy.json"));
      await saveAs(dir, "script", failed, undefined, { model: "alpha", agent: "noop" });
      await saveAs(dir, "beta", failed);
    });
    await page.goto("/benchmarks");
    await shows(card(page, "Runs"), "copy, not counted");
    await card(page, "Models by task").getByRole("link", { name: "2/2" }).first().click();
    await shows(card(page, "Episodes"), "2 episodes");
    expect(await listed(page).locator(".badge").allInnerTexts()).toEqual(["Solved", "Solved"]);

    await page.goto("/benchmarks/episodes");
    await shows(card(page, "Episodes"), "12 episodes");
    await page.getByLabel("Model").selectOption("alpha");
    await page.getByLabel("Task").selectOption("T02");
    await shows(card(page, "Episodes"), "4 episodes");
    await link(page, "T02").first().click();
    for (const number of [2, 3, 4]) {
      await link(page, "Next").click();
      await shows(page.locator(".page-head"), `${number} of 4 in the list`);
      expect(await page.locator("h1").innerText()).toBe("T02");
    }
    expect([page.url().includes("script.json"), await link(page, "Next").count()]).toEqual([true, 0]);
  });

  it("show a run in progress as such, and follow it", async () => {
    let dir;
    const page = await openViewer(async (folder) => {
      dir = folder;
      await saveAs(dir, "busy", solved, solved.run_details.slice(0, 1));
      await utimes(await saveAs(dir, "stopped", solved, []), 0, 0);
    });
    await page.goto("/benchmarks");
    await shows(card(page, "Runs").getByRole("row", { name: /busy/ }), "In progress");
    await shows(card(page, "Runs").getByRole("row", { name: /stopped/ }), "Unfinished");
    await card(page, "Runs").getByRole("link", { name: "busy" }).click();
    await shows(card(page, "Progress"), "1 of 4 episodes played");

    await saveAs(dir, "busy", solved);
    await expect.poll(() => listed(page).count()).toBe(4);
    await expect.poll(() => card(page, "Progress").count()).toBe(0);
  });
});

it("compares runs on the hosts that they share, and names a difference in budget", async () => {
  const page = await openViewer(async (dir) => {
    await saveAs(dir, "part", solved, onTask(solved, "T01"));
    const mixed = [...onTask(solved, "T01"), ...onTask(failed, "T02")];
    await saveAs(
      dir,
      "whole",
      solved,
      mixed.map((episode) => ({ ...episode, max_steps: 10 })),
    );
    await saveAs(dir, "best", solved);
  });
  await page.goto("/benchmarks/runs/part.json");
  await link(page, "Compare with another").click();
  await page.getByLabel("Run B").selectOption("whole.json");
  await page.reload();
  const pairs = card(page, "Infected hosts");
  await showsStat(pairs, "Success A", "100%");
  await showsStat(pairs, "Success B", "100%");
  await shows(pairs, "do not show that either solves more");
  await shows(card(page, "Settings that differ"), "max_steps\t45\t10");
  await shows(page.locator(".caveats"), "did not face the same test");

  await page.getByLabel("Run A").selectOption("best.json");
  await showsStat(pairs, "Success B", "50%");
  await link(page, "T02:1").click();
  await shows(card(page, "Debrief"), "Not solved");
});

it("shows a private suite to the operator alone, with the report's headline and a range for an incomplete run", async () => {
  const benchmarkDir = await tempDir();
  const file = join(await tempDir(), "suite.json");
  const suite = {
    name: "lab",
    version: 1,
    task_ids: ["T01", "T02"],
    seed: 2 ** 47,
    repeats: 2,
    max_steps: 20,
  };
  await writeFile(file, JSON.stringify(suite));
  const [all, none] = await Promise.all(
    ["reference", "noop"].map((agent) => playScript(agent, "--suite", file)),
  );
  await saveAs(benchmarkDir, "whole", all, [...onTask(all, "T01"), ...onTask(none, "T02")]);
  await saveAs(benchmarkDir, "part", all, all.run_details.slice(1));
  const [{ headline }] = buildReport((await readSummaries([benchmarkDir])).runs).boards[0].rows;

  const server = await serve({ benchmarkDir, operatorKey: "the key" });
  expect((await server.get("/api/benchmarks")).body).toEqual([]);
  const page = await openTab(server);
  await page.goto("/benchmarks");
  await shows(page.locator("main"), "This leaves out 2 runs");
  await page.getByLabel("Operator key").fill("the key");
  await page.keyboard.press("Enter");
  const rows = card(page, "Leaderboard").locator("tbody tr");
  await shows(rows.first(), `50.0% ${formatHeadline(headline).interval}`);
  await shows(rows.last(), "75.0% to 100.0% 1 host missing");
  expect(await rows.locator(".rank").allInnerTexts()).toEqual(["1", "–"]);
  await link(rows.last(), "part").click();
  await shows(card(page, "Episodes"), "3 episodes");
});

it("keeps an older task version on a board of its own, and pairs nothing across versions", async () => {
  const older = failed.run_details.map((episode) => ({
    ...episode,
    provenance: { ...episode.provenance, task_version: "1" },
  }));
  const page = await openViewer(async (dir) => {
    await saveAs(dir, "new", solved, undefined, { model: "m" });
    await saveAs(dir, "old", failed, older, { model: "m" });
  });
  await page.goto("/benchmarks");
  await shows(card(page, "Leaderboard"), "100%");
  await link(page, "Models: disguised, train split, version 1").click();
  await shows(card(page, "Models by task"), "0/2");
  await link(card(page, "Leaderboard"), "m").click();
  await shows(card(page, "Episodes"), "4 episodes");
  await page.goto("/benchmarks/compare?a=old.json&b=new.json");
  await shows(page.locator("main"), "No host has a score in both runs");
  await shows(page.locator(".caveats"), "A has task version 1");
});

it("shows recordings once the operator has signed in", async () => {
  const server = await serve({ benchmarkDir: await tempDir(), record: true, operatorKey: "the key" });
  await server.post("/reset", { task_id: "T02", variant: "blind", label: "step-7" });
  await server.post("/finish");
  const page = await openTab(server);
  await page.goto("/benchmarks");
  await shows(page.locator("main"), "This leaves out 1 run");
  expect(await page.locator("main").innerText()).not.toContain("step-7");
  await page.getByLabel("Operator key").fill("the key");
  await page.keyboard.press("Enter");
  await link(card(page, "Runs"), "step-7").click();
  await link(page, "T02").click();
  await shows(card(page, "Debrief"), "Not solved");
});

it("suggests a command that fills the empty folder that is served, from anywhere", async () => {
  const { child, exited, printed } = startCli(["serve", "--port", "0", "--benchmark-dir", "it's mine"], {
    cwd: await tempDir(),
  });
  onTestFinished(() => child.kill() && exited);
  const page = await openTab(
    { url: await printed(/http:\S+(?= \(backend)/) },
    { expectedErrors: /status of 404/ },
  );
  await page.goto("/benchmarks");
  await promisify(exec)(await page.locator(".empty pre").innerText(), { cwd: await tempDir() });
  await shows(card(page, "Runs"), "reference");
  await page.goto("/benchmarks/runs/gone.json");
  await shows(page.getByRole("alert"), "No such run");
});

it("keeps the figures of ten long-named models in sight and apart, and fits a phone", async () => {
  const names = Array.from({ length: 10 }, (_, index) => `${"n".repeat(147)}${index}`);
  const page = await openViewer((dir) =>
    Promise.all(names.map((model, index) => saveAs(dir, String(index), solved, undefined, { model }))),
  );
  await page.goto("/benchmarks");
  expect(await isInSight(card(page, "Leaderboard").locator("tbody tr:first-child td:last-child"))).toBe(true);
  await expect.poll(() => page.locator(".chart svg").count()).toBe(2);
  for (const chart of await page.locator(".chart svg").all()) {
    const fills = await chart
      .locator("rect")
      .evaluateAll((bars) => bars.map((bar) => getComputedStyle(bar).fill));
    const labels = await chart.locator("text", { hasText: "…" }).allTextContents();
    expect([new Set(fills).size, new Set(labels).size]).toEqual([10, 10]);
  }

  await page.setViewportSize(PHONE.viewport);
  for (const path of ["", "/episodes", "/runs/0.json", "/runs/0.json/1", "/compare?a=0.json&b=1.json"]) {
    await page.goto(`/benchmarks${path}`);
    await page.locator("tbody tr, .chart svg").first().waitFor();
    await expectNoSidewaysScroll(page);
  }
});
