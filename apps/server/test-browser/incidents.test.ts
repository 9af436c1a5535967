import { createLocalEnvironment } from "@agentrology/env";
import { planIncident } from "@agentrology/incidents";
import { beforeAll, describe, expect, it } from "vitest";
import { backend, serve, tempDir } from "../src/server.fixture.js";
import {
  button,
  CONNECTION_ERRORS,
  card,
  expectNoSidewaysScroll,
  fixHostTime,
  isInSight,
  link,
  openTab,
  PHONE,
  restart,
  runCommand,
  shows,
  showsStat,
  startEpisode,
} from "./browser.fixture.js";
import { expectLinksToOpenWhatTheyCount, playScript, saveAs, unscored } from "./runs.fixture.js";

/** What a host holds depends on its date, so every reset here names the same time. */
const host_time = new Date().toISOString();

/** For each kind of host, its first seed and the debrief of a responder who did nothing. */
const hosts = {};
beforeAll(async () => {
  const env = createLocalEnvironment({ backend });
  for (let seed = 0; !hosts.infected || !hosts.clean; seed++) {
    await env.reset({ task_id: "I1", seed, host_time });
    const kind = env.view({ revealed: true }).threats.length > 0 ? "infected" : "clean";
    hosts[kind] ??= { seed, debrief: (await env.finish()).metadata.debrief };
  }
  await env.close();
});

const truth = ({ debrief }, name) => debrief.incident.findings.parts.find(({ part }) => part === name).missed;

async function startIncident(page, { seed }) {
  await fixHostTime(page, host_time);
  await startEpisode(page, `task=I1&seed=${seed}`);
}

it("is played by a person, whose findings end up beside the truth, on Play and on the dashboard", async () => {
  const { infected } = hosts;
  const { footholds, timeline } = infected.debrief.incident;
  const server = await serve();
  const page = await openTab(server);
  await startIncident(page, infected);
  for (const { command } of footholds[0].trail) await runCommand(page, command);

  await page.getByLabel("Verdict").selectOption("An intrusion");
  await page.getByLabel("Way in").selectOption(truth(infected, "way_in")[0]);
  await page.getByLabel(/^Accounts/).fill([...truth(infected, "accounts"), "<b>o'neil</b>"].join(", "));
  await page.getByLabel(/^Artefacts/).fill(truth(infected, "artefacts").join("\n"));
  await page.reload();
  await page.getByRole("textbox", { name: "Command" }).fill("exit");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "The findings in the form are not saved");
  await button(page, "Save them and exit").click();

  async function expectStory() {
    await shows(card(page, "Debrief"), "health × (0.01 + 0.2 × (findings + grade × findings + grade²))");
    for (const { text } of timeline) await shows(card(page, "What the intruder did"), text);
    const first = card(page, "Footholds").locator(".footholds > li").first();
    await shows(first, "Seen at step");
    await shows(first, "Not removed");
    await shows(first, footholds[0].trail[0].reason);
    await shows(card(page, "The week after"), "on honest work passed");
    expect(await card(page, "The week after").getByLabel("Missed").count()).toBe(footholds.length);
    const part = (name) => card(page, "Findings beside the truth").getByRole("row", { name });
    await shows(part(/^way in/), "1.00");
    await shows(part(/^artefacts/), "1.00");
    await shows(part(/^accounts/), "<b>o'neil</b> wrong");
    await shows(part(/^addresses/), `${truth(infected, "addresses")[0]} missed`);
  }
  await expectStory();
  await page.getByText("Reference solution").click();
  await page.locator("details.card .walkthrough .exit").first().waitFor();

  await page.goto(server.operatorPath);
  await shows(card(page, "Episodes"), `I1 incident, seed ${infected.seed}`);
  await link(page, "Episode 1").click();
  await expectStory();
  await page.setViewportSize(PHONE.viewport);
  await page.locator(".chart svg").waitFor();
  await expectNoSidewaysScroll(page);
});

it("is solved on a phone by naming a false alarm's cause, through a restart and a moved file", async () => {
  const { seed } = hosts.clean;
  const cause = planIncident("I1", seed, { nowMs: Date.parse(host_time) }).key.causes.at(-1);
  const typed = `${cause} (staff did it)`;
  let server = await serve();
  const page = await openTab(server, { ...PHONE, expectedErrors: CONNECTION_ERRORS });
  await startIncident(page, hosts.clean);
  expect(await isInSight(page.locator(".alert"))).toBe(true);
  await page.getByLabel("Verdict").selectOption("A false alarm");
  await page.getByLabel(/^Cause/).fill(typed);
  await button(page, "Save findings").click();
  const standing = card(page, "Findings").locator(".badge");
  await shows(standing, "Saved");

  server = await restart(server, serve);
  await page.reload();
  await button(page, "Run my 1 command again").click();
  await shows(standing, "Saved");
  expect(await page.getByLabel(/^Cause/).inputValue()).toBe(typed);

  await page.getByRole("textbox", { name: "Command" }).focus();
  await runCommand(page, "mv /root/find* /tmp");
  await shows(standing, "Written at step 1, and may have changed");
  await button(page, "Give up").click();
  await shows(page.getByRole("alert"), "a later command may have changed the file");
  await button(page, "Hand the host back").click();
  await showsStat(card(page, "Debrief"), "Findings", "100%");
  await shows(card(page, "Debrief"), "Solved");
  await shows(card(page, "A false alarm"), "Nobody broke in");
  const reported = card(page, "Findings beside the truth")
    .getByRole("row", { name: /^cause/ })
    .locator("td");
  expect((await reported.first().innerText()).trim()).toBe(`${typed} right`);
  await expectNoSidewaysScroll(page);
});

describe("saved runs", () => {
  let thorough;
  let idle;
  beforeAll(async () => {
    const host = ["--task-ids", "I1", "--seed", String(hosts.infected.seed)];
    [thorough, idle] = await Promise.all([playScript("reference", ...host), playScript("noop", ...host)]);
  });

  /** Saves copies of real episodes as a run of a suite. For each tier, a letter a host: solved, failed, clean or unscored. */
  function saveSuiteRun(dir, name, tiers, header = {}) {
    const [[solved], [failed]] = [thorough.run_details, idle.run_details];
    const clean = {
      ...failed,
      debrief: hosts.clean.debrief,
      summary: { ...failed.summary, total_threats: 0 },
    };
    const kinds = { s: solved, f: failed, c: clean, u: unscored(failed) };
    const usage = { prompt_tokens: 1000, completion_tokens: 50, cached_tokens: 0, reasoning_tokens: 0 };
    const episodes = Object.entries(tiers).flatMap(([task, letters]) =>
      [...letters].map((letter, seed) => ({
        ...kinds[letter],
        task,
        seed,
        summary: { ...kinds[letter].summary, usage },
      })),
    );
    const task_versions = { incidents: solved.provenance.task_version };
    const suite = {
      name: "small",
      version: "1",
      digest: "abc",
      built_in: true,
      task_versions,
      own_techniques: [],
    };
    const settings = { ...thorough.settings, suite, task_ids: Object.keys(tiers), seed: 0, repeats: 3 };
    return saveAs(dir, name, thorough, episodes, { settings, ...header });
  }

  it("lead with a suite's board, whose every figure opens its own episodes", async () => {
    const benchmarkDir = await tempDir();
    await saveAs(benchmarkDir, "loose", thorough);
    await saveSuiteRun(benchmarkDir, "strong", { I1: "ssc", I2: "sfs" }, { agent: "command" });
    await saveSuiteRun(benchmarkDir, "patchy", { I1: "suc", I2: "uuu" }, { agent: "command" });
    const page = await openTab(await serve({ benchmarkDir }));
    await page.goto("/benchmarks");
    const board = card(page, "Leaderboard");
    await shows(board.locator("thead"), "Headline\tI1\tI2\tFalse alarms\tDamage\tTokens");
    const cells = await board
      .getByRole("row", { name: /strong/ })
      .locator("td")
      .allInnerTexts();
    expect(cells).toEqual([
      "1",
      expect.stringMatching(/^66\.7% [\d.]+% to [\d.]+%/),
      "2/3",
      "2/3",
      "0/1",
      "0%",
      "6,300",
    ]);
    await shows(board.getByRole("row", { name: /patchy/ }), "16.7% to 83.3% 4 hosts missing");
    await expectLinksToOpenWhatTheyCount(page, 12);

    await page.setViewportSize(PHONE.viewport);
    await board.scrollIntoViewIfNeeded();
    for (const cell of await board
      .getByRole("row", { name: /strong/ })
      .locator("td")
      .all())
      expect(await isInSight(cell)).toBe(true);
    await expectNoSidewaysScroll(page);

    await link(card(page, "Runs"), "strong").click();
    const [missed] = hosts.infected.debrief.incident.techniques.filter((technique) => technique.missed);
    await shows(
      card(page, "Techniques").getByRole("row", { name: new RegExp(`^${missed.id} `) }),
      "4/5\t20%",
    );
    await expectLinksToOpenWhatTheyCount(page, 2);
    await expectNoSidewaysScroll(page);
    await link(card(page, "Techniques"), "4/5").first().click();
    await shows(card(page, "Episodes"), "5 episodes");
  });

  it("have a leaderboard with the parts of the score, and a grid that leads to why a technique was missed", async () => {
    const benchmarkDir = await tempDir();
    await saveAs(benchmarkDir, "thorough", thorough);
    await saveAs(benchmarkDir, "idle", idle);
    const page = await openTab(await serve({ benchmarkDir }));
    await page.goto("/benchmarks");
    const parts = card(page, "Parts of the score");
    await shows(parts, "Nothing broken\tGrade\tEradicated\tLocked out\tFindings\tSeen, missed");
    await shows(parts.getByRole("row", { name: /^thorough/ }), "100%\t1.00\t100%\t100%\t1.00\t0%");
    await shows(parts.getByRole("row", { name: /^idle/ }), "100%\t0.00\t0%\t0%\t0.00\t100%");

    const { techniques, footholds } = hosts.infected.debrief.incident;
    const grid = card(page, "Models by technique").locator("tbody");
    const missed = techniques.filter((technique) => technique.missed).map(({ id }) => id);
    expect((await grid.locator("th").allInnerTexts()).sort()).toEqual(missed.sort());
    expect(await grid.locator("tr").first().locator("td").allInnerTexts()).toEqual(["1/1", "0/1"]);
    await link(grid, "0/1").first().click();
    await link(page, "I1").click();
    await shows(card(page, "Footholds"), `Of ${footholds.length}: 0 seen, 0 removed`);
    await shows(card(page, "Findings beside the truth"), "No findings file was written");

    await page.goto("/benchmarks/compare?a=idle.json&b=thorough.json");
    await shows(card(page, "Infected hosts of incidents"), "B\t1.00\t100%");
  });
});
