import { createLocalEnvironment, playReference } from "@agentrology/env";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "../src/limits.js";
import {
  BLOCKED,
  backend,
  DELETE_MINER,
  KILL_MINER,
  serve,
  tempDir,
  withFragileArenas,
} from "../src/server.fixture.js";
import {
  button,
  CONNECTION_ERRORS,
  card,
  expectNoSidewaysScroll,
  isInSight,
  link,
  openTab,
  PHONE,
  restart,
  runCli,
  shows,
  showsStat,
  startCli,
} from "./browser.fixture.js";

const rows = (page) => card(page, "Episodes").locator("tbody tr");
const BLIND = { task_id: "T02", variant: "blind", seed: 1 };

describe("a run", () => {
  it("has each of its episodes counted, and there to open", async () => {
    const server = await serve();
    const page = await openTab(server);
    await page.goto("/dashboard");
    await shows(page.locator("main"), "No episodes yet");
    const run = "run --agent reference --task-ids all --repeats 3 --concurrency 4".split(" ");
    await runCli(
      ...run,
      "--env-url",
      server.url,
      "--benchmark-dir",
      await tempDir(),
      "--log-file",
      `${await tempDir()}/log`,
    );

    await showsStat(card(page, "Totals"), "Solved", 72);
    await expect.poll(() => rows(page).count()).toBe(72);
    await link(page, "Episode 1").click();
    await shows(card(page, "Debrief"), "Solved");
    await link(page, "Next in this session").click();
    await expect.poll(() => page.locator("h1").innerText()).not.toBe("Episode 1");
  });

  it("with --port ends with its totals, and no row still running", async () => {
    const run = "run --interactive --task-ids T02 --variant disguised --repeats 2 --port 0".split(" ");
    const { child, exited, printed } = startCli(run, { cwd: await tempDir() });
    onTestFinished(() => child.kill() && exited);
    const address = new URL(await printed(/http:\S+(?=\n)/));
    const page = await openTab({ url: address.origin }, { expectedErrors: CONNECTION_ERRORS });
    await page.goto(address.href);
    await shows(rows(page).first(), "T02 disguised, seed 0");
    expect(page.url()).toBe(`${address.origin}/dashboard`);

    child.stdin.end("exit\nexit\n");
    await exited;
    await shows(page.getByRole("status"), "The run has ended: 0 of 2 episodes solved");
    expect(await rows(page).locator("td:nth-child(2)").allInnerTexts()).toEqual(["Not solved", "Not solved"]);
  });

  it("that is stopped says how far it got, leaves a visitor out, and still says so after a look elsewhere", async () => {
    const run = "run --interactive --task-ids T02 --repeats 3 --port 0".split(" ");
    const { child, exited, printed } = startCli(run, { cwd: await tempDir() });
    onTestFinished(() => child.kill() && exited);
    const { origin } = new URL(await printed(/http:\S+(?=\n)/));
    const page = await openTab({ url: origin }, { expectedErrors: CONNECTION_ERRORS });
    await page.goto("/dashboard");
    await page.request.post("/reset", { data: { task_id: "T01" } });
    await page.request.post("/finish");
    child.stdin.write(`${KILL_MINER}\n${DELETE_MINER}\n`);
    await showsStat(card(page, "Totals"), "Episodes", 3);

    child.kill("SIGINT");
    const said =
      "The run stopped with only 1 of 3 episodes scored. Of those it solved 1, with a mean score of 0.987";
    await shows(page.locator(".banner"), said);
    await exited;
    await link(page, "Benchmarks").click();
    await link(page, "Dashboard").click();
    await shows(page.locator(".banner"), said);
    expect(await rows(page).count()).toBe(3);
  });

  it("keeps an episode whose arena was lost", async () => {
    const fragile = withFragileArenas();
    const server = await serve({ backend: fragile.backend });
    const env = server.remote();
    await env.reset({ task_id: "T02" });
    await env.step({ command: KILL_MINER });
    await fragile.loseArenas();
    await expect(env.step({ command: "true" })).rejects.toThrow();
    await env.reset({ task_id: "T01" });

    const page = await openTab(server);
    await page.goto("/dashboard?status=lost");
    await showsStat(card(page, "Totals"), "No score", 1);
    await link(page, "Episode 1").click();
    await shows(page.locator("main"), "The arena was lost");
    await shows(card(page, "Commands"), KILL_MINER);
  });
});

describe("a lost connection", () => {
  it("leads to the sign-in form after a restart with a token, and never to another episode", async () => {
    const token = "s3cret";
    const server = await serve({ token });
    const { metadata } = await server.remote({ token }).reset({ task_id: "T02" });
    const page = await openTab(server, { expectedErrors: CONNECTION_ERRORS });
    async function signIn(text) {
      await page.getByLabel("Token").fill(text);
      await page.keyboard.press("Enter");
    }
    await page.goto(metadata.dashboard_path);
    await signIn("wrong");
    await shows(page.getByRole("alert"), "not the token");
    await signIn(token);
    await shows(page.locator("main"), "T02");

    await server.close();
    await shows(page.locator(".banner"), "The server was stopped");
    expect(await page.locator("main").innerText()).not.toContain("Running");
    await (await restart(server, serve, { token })).remote({ token }).reset({ task_id: "T01" });
    await signIn(token);
    await shows(page.locator("main"), "No such episode");
  });

  it("is told from a quiet server by its heartbeat, when the server hangs", async () => {
    const { child, exited, printed } = startCli(["serve", "--port", "0"], { cwd: await tempDir() });
    onTestFinished(() => child.kill("SIGKILL") && exited);
    const url = await printed(/http:\S+(?= \(backend)/);
    const page = await openTab({ url }, { expectedErrors: CONNECTION_ERRORS });
    let frames = 0;
    page.on("websocket", (socket) => socket.on("framereceived", () => frames++));
    await page.clock.install();
    await page.goto("/dashboard");
    await expect.poll(() => frames).toBeGreaterThan(1);
    await shows(page.locator(".page-head"), "Live");

    child.kill("SIGSTOP");
    await expect
      .poll(() => page.clock.fastForward(11_000).then(() => page.locator("main").innerText()))
      .toMatch(/The server has stopped answering.*Not connected/s);
    child.kill("SIGCONT");
    await shows(page.locator(".page-head"), "Live");
  });

  it("says when too many dashboards are open, when nothing answers, and when the pages are off", async () => {
    const server = await serve();
    await Promise.all(Array.from({ length: LIMITS.dashboards.value }, () => server.connect("/api/live")));
    const page = await openTab(server, { expectedErrors: CONNECTION_ERRORS });
    await page.goto("/dashboard");
    await shows(page.locator("main"), "Too many dashboards are open");
    await server.close();
    await shows(page.locator("main"), "The server is not answering");
    await restart(server, serve, { web: false });
    await shows(page.locator("main"), "pages turned off");
  });
});

it("finds one episode among many, and redraws only the row that changed", async () => {
  const server = await serve();
  const envs = Array.from({ length: 4 }, () => server.remote());
  for (let round = 0; round < 26; round++) {
    await Promise.all(
      envs.map((env, index) =>
        env.reset({ task_id: `T0${index + 1}`, episode_id: `group-${round}/try-${index}` }),
      ),
    );
  }
  const page = await openTab(server);
  await page.goto("/dashboard");
  await button(page, "Show more").click();
  await expect.poll(() => rows(page).count()).toBe(104);

  await page.evaluate(() => {
    window.changedRows = new Set();
    const note = (records) => {
      for (const { target } of records)
        changedRows.add((target.closest ? target : target.parentElement).closest("tr"));
    };
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(note).observe(document.querySelector("tbody"), everything);
  });
  await envs[1].step({ command: KILL_MINER });
  await shows(page.locator("tbody"), "T02 0.50");
  expect(await page.evaluate(() => changedRows.size)).toBe(1);

  await page.getByLabel("Search").fill("Episode 7");
  await expect.poll(() => rows(page).locator("a").allInnerTexts()).toEqual(["Episode 7"]);
  await server.remote().reset({ task_id: "T01", episode_id: "group-1/try-0 again" });
  await page.getByLabel("Search").fill("group-1/try-0");
  await expect
    .poll(() => page.locator(".episode-id").allInnerTexts())
    .toEqual(["group-1/try-0", "group-1/try-0 again"]);

  await page.getByLabel("Search").fill("GROUP-7/");
  await expect.poll(() => rows(page).count()).toBe(4);
  await page.getByLabel("Task").selectOption("T03");
  await page.reload();
  await expect.poll(() => page.locator(".episode-id").allInnerTexts()).toEqual(["group-7/try-2"]);
  await page.getByLabel("Status").selectOption("Running");
  await shows(card(page, "Episodes"), "No episode matches");
  await page.goto("/dashboard/2");
  await expect.poll(() => rows(page).count()).toBe(26);
});

it("shows sessions that share a hidden host to the operator and to their own clients, and to nobody else", async () => {
  const server = await serve({ operatorKey: "the key" });
  const { commands } = await playReference(server.remote(), BLIND);
  const page = await openTab(server, { expectedErrors: /status of 403/ });
  await page.goto("/dashboard");
  const solved = rows(page).filter({ hasText: "Episode 1" });
  const before = await solved.innerText();
  expect(before).toContain("Hidden task");

  const twin = server.remote();
  const { metadata } = await twin.reset(BLIND);
  await twin.step({ command: "echo mine" });
  await shows(rows(page).first(), "1 / 45");
  expect(await solved.innerText()).toBe(before);
  await page.goto(metadata.dashboard_path);
  await shows(card(page, "Commands"), "echo mine");

  await link(page, "Dashboard").last().click();
  await link(page, "Episode 1").click();
  await page.getByLabel("Operator key").fill("a guess");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "not this server's operator key");
  await page.getByLabel("Operator key").fill("the key");
  await page.keyboard.press("Enter");
  await shows(card(page, "Commands"), commands.at(-2));
  await page.goto("/dashboard");
  await shows(rows(page).first(), "T02 blind, seed 1");
});

it("follows an episode on a phone: its running command, each new step, and what finish pays", async () => {
  const server = await serve();
  let local;
  const env = server.watch("run", (onChange) => {
    local = createLocalEnvironment({ backend, onChange });
    return local;
  });
  onTestFinished(() => env.close());
  const { metadata } = await env.reset({ task_id: "T02", reward: "outcome" });
  const page = await openTab(server, PHONE);
  await page.goto(metadata.dashboard_path);
  await shows(card(page, "Commands"), "No command yet");

  // The first step is held back until the page shows it as running.
  vi.spyOn(local, "step").mockImplementationOnce(async (action) => {
    await shows(card(page, "Commands"), "seq 40\nrunning…");
    return local.step(action);
  });
  for (const command of ["seq 40", "seq 50", "seq 60", BLOCKED, "seq 70", KILL_MINER])
    await env.step({ command });
  await expect.poll(() => isInSight(page.locator("#step-6"))).toBe(true);

  await page.evaluate(() => new Promise((done) => addEventListener("scroll", done) ?? scrollTo(0, 0)));
  await env.step({ command: "seq 80" });
  await shows(card(page, "Commands"), "seq 80");
  const { reward } = await env.finish();
  expect(reward).toBe(0.3);
  await shows(card(page, "Total reward"), "+0.30");
  await expect
    .poll(() => card(page, "Total reward").locator("circle title").last().textContent())
    .toContain("(0.30)");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await expectNoSidewaysScroll(page);
  await page.goto("/dashboard");
  await rows(page).waitFor();
  await expectNoSidewaysScroll(page);
});
