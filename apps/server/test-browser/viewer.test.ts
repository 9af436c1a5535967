import { exec } from "node:child_process";
import { copyFile, stat, truncate, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildReport, formatHeadline } from "@agentrology/results";
import { createRunFile, readSummaries, resumeRunFile } from "@agentrology/results/node";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { HOSTILE, saveRun } from "../src/benchmarks/runs.fixture.js";
import { serve, tempDir } from "../src/server.fixture.js";
import {
  button,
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
import { expectLinksToOpenWhatTheyCount, playScript, saveAs, unscored } from "./runs.fixture.js";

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

  it("is scored step by step on request, within the server's limit of sessions", async () => {
    const benchmarkDir = await tempDir();
    await saveAs(benchmarkDir, "good", solved);
    const [{ steps, summary, task, seed }] = solved.run_details;
    const server = await serve({ benchmarkDir, maxSessions: 1 });
    const other = await server.connect();
    const page = await openTab(server);
    await page.goto(`/benchmarks/runs/good.json/${task}:${seed}`);
    const scores = card(page, "Score after each step");
    await button(page, "Work it out").click();
    await shows(scores, "at capacity");
    other.send({ type: "close" });
    await other.closed;

    await button(page, "Work it out").click();
    await shows(scores.getByRole("listitem").nth(steps.length), summary.final_score.toFixed(3));
    await shows(scores.getByRole("listitem").first(), "0.001");
    expect(await scores.locator("li code").allInnerTexts()).toEqual([
      "(as handed over)",
      ...steps.map(({ command }) => command),
    ]);
    await expect.poll(() => scores.getByRole("button").count()).toBe(0);
    expect(await scores.locator(".notice").count()).toBe(0);
  });

  it("keeps its link through a resume, with the linked step marked", async () => {
    const [first, ...others] = solved.run_details;
    let path;
    const page = await openViewer(async (dir) => {
      path = await saveAs(dir, "resumed", solved, [unscored(first), ...others]);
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

  it("have no link that opens other episodes than its cell counts", async () => {
    const [first, ...others] = solved.run_details;
    const later = onTask(failed, "T01").map((episode) => ({ ...episode, seed: episode.seed + 1 }));
    const page = await openViewer(async (dir) => {
      await saveAs(dir, "whole", solved);
      await saveAs(dir, "idle", failed);
      await saveAs(dir, "faulty", solved, [unscored(first), ...others]);
      await saveAs(dir, "narrow", failed, later, {
        settings: { ...failed.settings, task_ids: ["T01"], seed: 1 },
      });
      await saveOriginals(dir);
      await saveRun(dir, "brief.json", "brief", [true]);
    });
    await page.goto("/benchmarks");
    await shows(card(page, "Leaderboard"), "narrow other tasks");
    await expectLinksToOpenWhatTheyCount(page, 11);
    await page.getByRole("link", { name: /^Runs of the Python original/ }).click();
    await shows(card(page, "Leaderboard"), "brief other tasks");
    await expectLinksToOpenWhatTheyCount(page, 10);
    await link(card(page, "Leaderboard"), "brief").click();
    await shows(card(page, "Episodes"), "1 episode");

    await page.goto("/benchmarks/compare?a=whole.json&b=narrow.json");
    await expectLinksToOpenWhatTheyCount(page, 2);
    await link(page, "1/1").click();
    await expect
      .poll(() => listed(page).allInnerTexts())
      .toEqual([expect.stringMatching(/^T01\s+Solved\s+1\s/)]);
  });

  it("show a run as in progress only while it is, and follow it", async () => {
    const { run_details, total_tasks_run: _count, average_score: _mean, ...header } = solved;
    const [first, second] = run_details;
    const writers = {};
    const page = await openViewer(async (dir) => {
      for (const model of ["busy", "killed", "broke", "torn"]) {
        writers[model] = createRunFile(dir, { ...header, model, run_id: model });
        writers[model].save(first);
      }
    });
    const { busy, killed, broke, torn } = writers;
    onTestFinished(() => [busy, killed].forEach((writer) => void writer.close()));
    await utimes(killed.path, 0, 0);
    broke.save(unscored(second, "Provider fault: the credit is spent"));
    broke.close();
    torn.save(second);
    torn.close();
    await truncate(torn.path, (await stat(torn.path)).size - 200);

    await page.goto("/benchmarks");
    const states = { busy: "In progress", killed: "Unfinished", broke: "Unfinished", torn: "Damaged" };
    for (const [model, state] of Object.entries(states))
      await shows(card(page, "Runs").getByRole("row", { name: new RegExp(`^${model}`) }), state);
    await link(card(page, "Runs"), "broke").click();
    await shows(card(page, "Progress"), "the credit is spent");
    await page.goBack();
    await link(card(page, "Runs"), "busy").click();
    await shows(card(page, "Progress"), "1 of 4 episodes played");

    for (const episode of run_details.slice(1)) busy.save(episode);
    await expect.poll(() => listed(page).count()).toBe(4);
    await expect.poll(() => card(page, "Progress").count()).toBe(0);
  });
});

it("on a phone, says beside a rate that half is unscored, and comes back to where the reader was", async () => {
  const half = solved.run_details.map((episode, index) => (index % 2 ? unscored(episode) : episode));
  const page = await openViewer(async (dir) => {
    await saveAs(dir, "half", solved, half);
    await saveAs(dir, "idle", failed);
  }, PHONE);
  await page.goto("/benchmarks");
  const rate = card(page, "Leaderboard").getByRole("row", { name: /half/ }).locator(".rate");
  await shows(rate, "100% with only 2 of 4 scored");
  expect(await isInSight(rate)).toBe(true);

  const run = link(card(page, "Runs"), "idle");
  await run.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  expect(top).toBeGreaterThan(500);
  await run.click();
  await listed(page).first().waitFor();
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(top);
});

it("shows the published runs, marked on every page, until the user has one", async () => {
  const [benchmarkDir, publishedDir] = [await tempDir(), await tempDir()];
  await saveAs(publishedDir, "ours", solved);
  const server = await serve({ benchmarkDir, publishedDir });
  expect((await server.get("/api/benchmarks")).body).toEqual([]);
  const page = await openTab(server);
  for (const path of ["/episodes", "/runs/ours.json", "/runs/ours.json/1", "/compare", ""]) {
    await page.goto(`/benchmarks${path}`);
    await shows(page.locator("main"), "Published runs.");
  }
  await shows(card(page, "Leaderboard"), "ours");

  await saveAs(benchmarkDir, "mine", failed);
  await shows(card(page, "Leaderboard"), "mine");
  expect(await page.locator("main").innerText()).not.toMatch(/\bours\b|published/i);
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
  await shows(pairs, "the same play scores less under a smaller budget");
  await shows(pairs.getByRole("row", { name: /^T01/ }), "budgets differ");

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
    await saveAs(
      dir,
      "hurried",
      failed,
      older.map((episode) => ({ ...episode, max_steps: 10 })),
    );
  });
  await page.goto("/benchmarks");
  await shows(card(page, "Leaderboard"), "100%");
  expect(await page.locator(".caveats").count()).toBe(0);
  await link(page, "Models: disguised, train split, version 1").click();
  await expect
    .poll(() => page.locator(".caveats").textContent())
    .toContain("the runs differ in their step budgets");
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
  await promisify(exec)(await page.locator("main pre").textContent(), { cwd: await tempDir() });
  await shows(card(page, "Runs"), "reference");
  await page.goto("/benchmarks/runs/gone.json");
  await shows(page.getByRole("alert"), "No such run");
  await page.goto("/benchmarks/runs/100%.json/%E0%A4%A");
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
