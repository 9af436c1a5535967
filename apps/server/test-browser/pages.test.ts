import { describe, expect, it } from "vitest";
import { HOSTILE, saveRun } from "../src/benchmarks/runs.fixture.js";
import { BLOCKED, DELETE_MINER, KILL_MINER, serve, tempDir } from "../src/server.fixture.js";
import { card, openTab, runCommand, shows, startEpisode } from "./browser.fixture.js";

async function serveRuns() {
  const benchmarkDir = await tempDir();
  await saveRun(benchmarkDir, "alpha #1.json", "alpha", [true, true, false]);
  await saveRun(benchmarkDir, "hostile.json", HOSTILE, [true, false, false]);
  return serve({ benchmarkDir });
}

describe("/web", () => {
  it("solves T02, explains a blocked command, survives a reload and ends in a debrief", async () => {
    const page = await openTab(await serve());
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
    await shows(card(page, "Debrief"), "0.980");
    await page.getByText("Reference solution").click();
    await shows(card(page, "Debrief").locator(".console"), "kill");
  });

  it("shows markup and control sequences in an output as text", async () => {
    const page = await openTab(await serve());
    await startEpisode(page);
    await runCommand(page, `printf '%s\\033[2J\\033]0;x\\007' '${HOSTILE}'`);
    expect(await page.locator(".exchange pre").innerText()).toBe(`${HOSTILE}␛[2J␛]0;x␇`);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
    expect(await page.title()).toBe("T02 Rogue crypto-miner process · Agentrology");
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

  it("says that the server is full, and that a session has expired", async () => {
    const server = await serve({ maxSessions: 1 });
    const page = await openTab(server, { expectedErrors: /status of (503|404)/ });
    const other = await server.connect();
    await page.goto("/web");
    await page.getByRole("button", { name: "Start episode" }).click();
    await shows(page.getByRole("alert"), "at capacity");

    other.send({ type: "close" });
    await other.closed;
    await startEpisode(page);
    const id = await page.evaluate(() => sessionStorage.getItem("session"));
    await server.call("DELETE", `/session?session_id=${id}`);
    await page.reload();
    await shows(page.getByRole("alert"), "Start a new episode");
  });
});

describe("/dashboard", () => {
  it("changes as a session plays, and follows its commands and reward", async () => {
    const server = await serve();
    const page = await openTab(server);
    await page.goto("/dashboard");
    await shows(page.locator("main"), "No sessions yet");

    const env = server.remote();
    await env.reset({ task_id: "T02" });
    await shows(card(page, "Open"), "0 / 45");
    await env.step({ command: KILL_MINER });
    await shows(card(page, "Open"), "T02 0.50");

    await page.getByRole("link", { name: "Session 1" }).click();
    await env.step({ command: BLOCKED });
    await env.step({ command: DELETE_MINER });
    await shows(card(page, "Commands"), DELETE_MINER);
    await shows(card(page, "Debrief"), "Solved");
    await card(page, "Total reward").locator("svg").waitFor();

    await env.close();
    await page.goBack();
    await shows(card(page, "Recently closed"), "Solved");
  });

  it("lists 256 sessions, and redraws only the row that changed", async () => {
    const server = await serve();
    const clients = await Promise.all(Array.from({ length: 256 }, () => server.connect()));
    const page = await openTab(server);
    await page.goto("/dashboard");
    await expect.poll(() => page.locator("tbody tr").count()).toBe(256);
    await page.evaluate(() => {
      window.changedRows = new Set();
      const note = (records) => {
        for (const { target } of records)
          changedRows.add((target.closest ? target : target.parentElement).closest("tr"));
      };
      const everything = { subtree: true, childList: true, characterData: true, attributes: true };
      new MutationObserver(note).observe(document.querySelector("tbody"), everything);
    });
    await clients[100].reset();
    await shows(page.locator("tbody"), "T02");
    expect(await page.evaluate(() => changedRows.size)).toBe(1);
  });
});

describe("/benchmarks", () => {
  it("leads from the leaderboard to a trajectory that has its own URL", async () => {
    const page = await openTab(await serveRuns());
    await page.goto("/benchmarks");
    await shows(card(page, "Leaderboard"), "67% 21% to 94%");
    await shows(card(page, "Leaderboard"), HOSTILE);
    await expect.poll(() => page.locator(".chart svg").count()).toBe(2);

    await card(page, "Models by task").getByRole("link", { name: "0/1" }).first().click();
    await card(page, "Episodes").getByRole("link", { name: "T03" }).click();
    await expect.poll(() => page.url()).toContain("/benchmarks/runs/alpha%20%231.json/3");
    await page.reload();

    await shows(card(page, "Transcript"), `Look first. ${HOSTILE}`);
    await shows(card(page, "Transcript"), "Blocked. No privilege tools");
    const violation = card(page, "Total reward").locator("[stroke-dasharray]").first();
    const stroke = await violation.evaluate((line) => getComputedStyle(line).stroke);
    const [red, green, blue] = stroke.match(/\d+/g).map(Number);
    expect(red).toBeGreaterThan(green + blue);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
  });

  it("compares two runs", async () => {
    const page = await openTab(await serveRuns());
    await page.goto("/benchmarks/runs/hostile.json");
    await page.getByRole("link", { name: "Compare with another" }).click();
    await page.getByLabel("Run B").selectOption("alpha #1.json");
    await page.reload();
    await shows(page.getByRole("row", { name: /^T02/ }), "+0.979");
  });

  it("says when there are no runs, or no such run", async () => {
    const page = await openTab(await serve({ benchmarkDir: await tempDir() }), {
      expectedErrors: /status of 404/,
    });
    await page.goto("/benchmarks");
    await shows(page.locator("main"), "No saved runs");
    await page.goto("/benchmarks/runs/gone.json");
    await shows(page.getByRole("alert"), "No such run");
  });
});

describe("every page", () => {
  it("fits a narrow screen", async () => {
    const server = await serveRuns();
    const page = await openTab(server, { viewport: { width: 360, height: 740 } });
    await startEpisode(page);
    await runCommand(page, "ps auxww");
    const lastToLoad = {
      "/web": ".exchange",
      "/dashboard": "tbody tr",
      "/dashboard/1": ".chart svg",
      "/benchmarks": ".chart svg",
      "/benchmarks/runs/hostile.json": "tbody tr",
      "/benchmarks/runs/hostile.json/1": ".chart svg",
      "/benchmarks/compare?a=hostile.json&b=alpha+%231.json": "tbody tr",
    };
    for (const [path, selector] of Object.entries(lastToLoad)) {
      await page.goto(path);
      await page.locator(selector).first().waitFor();
      expect([path, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([path, 360]);
    }
  });

  it("works with a token, Swagger UI included", async () => {
    const page = await openTab(await serve({ token: "s3cret" }), { expectedErrors: /status of 401/ });
    await page.goto("/dashboard");
    await page.getByLabel("Token").fill("wrong");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("alert"), "not the token");
    await page.getByLabel("Token").fill("s3cret");
    await page.keyboard.press("Enter");
    await shows(page.locator("main"), "No sessions yet");

    await startEpisode(page);
    await runCommand(page, KILL_MINER);

    await page.goto("/docs");
    await page.getByText("Liveness; needs no token").click();
    await page.getByRole("button", { name: "Try it out" }).click();
    await page.getByRole("button", { name: "Execute" }).click();
    await shows(page.locator(".live-responses-table"), '"healthy"');
  });
});
