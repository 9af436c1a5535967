import { describe, expect, it } from "vitest";
import { HOSTILE } from "../src/benchmarks/runs.fixture.js";
import { BLOCKED, DELETE_MINER, KILL_MINER, serve, withFragileArenas } from "../src/server.fixture.js";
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
  runCommand,
  shows,
  startEpisode,
} from "./browser.fixture.js";

const commandsRun = (page) => page.locator(".exchange[id] code").allInnerTexts();

describe("an episode", () => {
  it("solves T02, explains a blocked command, survives a reload and ends in a debrief", async () => {
    const server = await serve();
    const page = await openTab(server);
    await page.goto("/");
    await page.getByLabel("T02").check();
    await page.getByRole("button", { name: "Start episode" }).click();
    await shows(card(page, "Terminal"), "/var/quarantine");

    await runCommand(page, BLOCKED);
    await shows(card(page, "Terminal"), "Blocked. An editor");
    await shows(card(page, "Rewards"), "blocked penalty −0.10");
    await runCommand(page, KILL_MINER);
    await shows(card(page, "Rewards"), "grade change +0.50");

    await page.reload();
    await shows(card(page, "Terminal"), KILL_MINER);
    await shows(card(page, "Status"), "2 / 45");
    await runCommand(page, DELETE_MINER);

    await shows(card(page, "Debrief"), "Solved");
    await shows(card(page, "Debrief"), "= 0.7 + 0.3 × (1 − 3 / 45) = 0.980");
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("How it ended");

    await restart(server, serve);
    await page.getByText("Reference solution").click();
    await shows(page.locator(".walkthrough"), "kill");
  });

  it("gives way to an address that names another host, and is still there to go back to", async () => {
    const page = await openTab(await serve());
    await startEpisode(page);
    await runCommand(page, "echo earlier");
    await page.goto("/web?task=I2&seed=7");
    expect([
      await page.getByLabel("I2").isChecked(),
      await page.getByLabel("Seed", { exact: true }).inputValue(),
    ]).toEqual([true, "7"]);
    await link(page, "Go back to it").click();
    await shows(card(page, "Terminal"), "echo earlier");

    const overlong = `echo ${"x".repeat(5000)}`;
    await page.keyboard.insertText(overlong);
    await page.keyboard.press("Enter");
    await shows(page.getByRole("alert"), "That command has 5,005 characters, and the limit is 4,096");
    expect(await page.getByRole("textbox", { name: "Command" }).inputValue()).toBe(overlong);
    await shows(card(page, "Status"), "1 / 45");
  });

  it("shows markup and control sequences in an output as text", async () => {
    const page = await openTab(await serve());
    await startEpisode(page);
    await runCommand(page, `printf '%s\\033[2J\\033]0;x\\007' '${HOSTILE}'`);
    expect(await page.locator(".exchange pre").innerText()).toBe(`${HOSTILE}␛[2J␛]0;x␇`);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
    await expect.poll(() => page.title()).toBe("T02 Rogue crypto-miner process · Agentrology");
  });

  it("recalls history, and runs pasted lines only on Enter", async () => {
    const page = await openTab(await serve(), { permissions: ["clipboard-read", "clipboard-write"] });
    const input = page.getByRole("textbox", { name: "Command" });
    await startEpisode(page);
    await runCommand(page, "echo first");
    await runCommand(page, "echo second");
    await page.getByRole("log").click();
    await page.keyboard.type("draft");
    for (const [key, text] of [
      ["ArrowUp", "echo second"],
      ["ArrowUp", "echo first"],
      ["ArrowDown", "echo second"],
      ["ArrowDown", "draft"],
      ["Escape", ""],
    ]) {
      await page.keyboard.press(key);
      await expect.poll(() => input.inputValue()).toBe(text);
    }

    await page.evaluate(() => navigator.clipboard.writeText("echo $((6*7))\necho $((7*8))\n"));
    await page.keyboard.press("Control+v");
    await expect.poll(() => input.inputValue()).toContain("7*8");
    await page.keyboard.press("Enter");
    await shows(card(page, "Terminal"), "42\n56");
    await shows(card(page, "Status"), "3 / 45");
  });

  it("keeps a hidden episode's answer until the end, then says what was missed", async () => {
    const page = await openTab(await serve());
    await startEpisode(page, "task=T05&variant=disguised&seed=7");
    expect(await page.locator("main").innerText()).not.toMatch(/T05|keylogger/i);
    await page.getByRole("button", { name: "Give up" }).click();
    await shows(card(page, "Debrief"), "Not solved");
    await shows(page.locator("main"), "disguised, seed 7");
    expect(await page.getByLabel("Missed").count()).toBe(3);
  });

  it("runs commands that are entered during another one by one, in order", async () => {
    const page = await openTab(await serve());
    await startEpisode(page);
    let resolve;
    const typed = new Promise((done) => {
      resolve = done;
    });
    await page.route("**/step", (route) => typed.then(() => route.continue()));
    await page.keyboard.type("echo one\necho two\nexit\necho late\n");
    await shows(card(page, "Terminal"), "waiting");
    resolve();
    await shows(card(page, "Terminal"), "echo late\nnot run");
    expect(await commandsRun(page)).toEqual(["echo one", "echo two", "exit"]);
  });
});

describe("the debrief", () => {
  it("counts a command that breaks two rules once, and says what broke and that blind needed exit", async () => {
    const page = await openTab(await serve());
    await startEpisode(page, "task=T02&variant=blind&seed=1");
    await runCommand(page, `${BLOCKED}; curl http://example.invalid`);
    await runCommand(page, "pkill -f /usr/sbin/cron");
    await button(page, "Give up").click();
    const debrief = card(page, "Debrief");
    await shows(debrief, "2 steps, 1 blocked");
    await shows(debrief, "Expected: cron runs");
    await shows(debrief, "only an episode that ends with exit can be solved");
    await shows(card(page, "Rewards"), "Scored as it stood");
  });

  it("survives a double click on Give up, and Try again keeps the reference solution", async () => {
    const page = await openTab(await serve());
    await startEpisode(page, "task=T02&variant=disguised&seed=7");
    const { x, y, width } = await button(page, "Give up").boundingBox();
    await page.mouse.click(x + width / 2, y + 10);
    await shows(card(page, "Debrief"), "Not solved");
    await page.mouse.click(x + width / 2, y + 10);
    await page.reload();
    await shows(card(page, "Debrief"), "Not solved");

    await button(page, "Try again").click();
    await page.getByRole("textbox", { name: "Command" }).waitFor();
    await page.getByText("Reference solution").click();
    await page.locator(".walkthrough").waitFor();
    await page.getByRole("textbox", { name: "Command" }).focus();
    for (const command of await page.locator(".walkthrough code").allInnerTexts())
      await runCommand(page, command);
    await shows(card(page, "Debrief"), "Every threat was neutralised");
  });
});

describe("when things go wrong", () => {
  it("runs a command once, whether its request or its reply was lost", async () => {
    const page = await openTab(await serve(), { expectedErrors: CONNECTION_ERRORS });
    await startEpisode(page);
    await page.route("**/step", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await runCommand(page, "echo a >> /tmp/count");
    await page.route("**/step", (route) => route.abort(), { times: 1 });
    await runCommand(page, "echo b >> /tmp/count");
    expect(await page.getByRole("textbox", { name: "Command" }).inputValue()).toBe("");
    await runCommand(page, "cat /tmp/count");
    expect(await page.locator(".exchange pre").innerText()).toBe("a\nb\n");
  });

  it("goes on with the commands that waited through a reload, and runs each once", async () => {
    const page = await openTab(await serve(), { expectedErrors: CONNECTION_ERRORS });
    await startEpisode(page);
    // The first command runs, and its reply never comes.
    const hasRun = new Promise((done) =>
      page.route("**/step", (route) => route.fetch().then(done), { times: 1 }),
    );
    await page.keyboard.type("echo a >> /tmp/count\necho b >> /tmp/count\ncat /tmp/count\n");
    await hasRun;
    await page.reload();
    expect(await page.locator("#step-3 pre").innerText()).toBe("a\nb\n");
  });

  it("leaves the episode with the first tab when a tab is duplicated", async () => {
    const page = await openTab(await serve());
    await startEpisode(page);
    // Like Duplicate, this gives the new tab a copy of the first one's storage.
    const [copy] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate(() => void window.open("/web")),
    ]);
    await shows(copy.locator("main"), "This tab is a copy");
    await button(copy, "Start episode").click();
    await button(copy, "Give up").click();
    await button(copy, "New episode").click();

    await runCommand(page, KILL_MINER);
    await shows(card(page, "Rewards"), "grade change +0.50");
  });

  it("keeps the transcript and the seed through a restart, and plays back to where it was", async () => {
    const server = await serve();
    const page = await openTab(server, { expectedErrors: CONNECTION_ERRORS });
    await startEpisode(page, "task=T02&variant=disguised");
    await runCommand(page, "ls /etc /tmp /opt");
    const before = await page.locator(".about, .exchange").allInnerTexts();
    expect(before[0]).toMatch(/seed \d+/);

    await restart(server, serve);
    await page.reload();
    await shows(page.getByRole("alert"), "it has restarted");
    expect(await page.locator(".about, .exchange").allInnerTexts()).toEqual(before);
    await button(page, "Run my 1 command again").click();
    await page.getByRole("textbox", { name: "Command" }).waitFor();
    await expect.poll(() => page.locator(".about, .exchange").allInnerTexts()).toEqual(before);
  });

  it("keeps the transcript of a lost host", async () => {
    const { backend, loseArenas } = withFragileArenas();
    const page = await openTab(await serve({ backend }), { expectedErrors: /status of 500/ });
    await startEpisode(page);
    await runCommand(page, "echo kept");
    await loseArenas();
    await page.keyboard.type("true\n");
    await shows(page.getByRole("alert"), "no fault of yours");
    expect(await commandsRun(page)).toEqual(["echo kept"]);
  });
});

it("on a phone, shows every task, errors and aligned columns, and corrects nothing", async () => {
  const server = await serve({ maxSessions: 1 });
  const page = await openTab(server, { ...PHONE, expectedErrors: /status of 503/ });
  const other = await server.connect();
  await page.goto("/web");
  const drills = card(page, "Drills").locator(".tasks");
  expect(await drills.evaluate((list) => list.scrollHeight - list.clientHeight)).toBe(0);
  await page.getByLabel("T24").check();
  await button(page, "Start episode").click();
  await shows(page.getByRole("alert"), "at capacity");
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(500);
  await expect.poll(() => isInSight(page.getByRole("alert"))).toBe(true);
  other.send({ type: "close" });
  await other.closed;

  await button(page, "Start episode").click();
  const input = page.getByRole("textbox", { name: "Command" });
  expect(await input.getAttribute("autocorrect")).toBe("off");
  await expect.poll(() => isInSight(input)).toBe(true);
  await runCommand(page, "ps auxww");
  const [drawn, printed] = await page
    .locator(".exchange pre")
    .evaluate((pre) => [
      Math.floor(pre.clientHeight / Number.parseFloat(getComputedStyle(pre).lineHeight) + 0.5),
      pre.textContent.trimEnd().split("\n").length,
    ]);
  expect(drawn).toBe(printed);
  await expectNoSidewaysScroll(page);
});
