import { createLocalEnvironment } from "@agentrology/env";
import { beforeAll, expect, it } from "vitest";
import { backend, serve, tempDir } from "../src/server.fixture.js";
import {
  button,
  card,
  expectNoSidewaysScroll,
  link,
  openTab,
  PHONE,
  runCommand,
  shows,
  showsStat,
  startEpisode,
} from "./browser.fixture.js";
import { playScript, saveAs } from "./runs.fixture.js";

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
  await page.route("**/reset", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), host_time } }),
  );
  await startEpisode(page, `task=I1&seed=${seed}`);
}

async function handBack(page) {
  await button(page, "Save findings").click();
  await button(page, "Hand the host back").click();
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
  await handBack(page);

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

it("is solved on a phone by naming a false alarm's cause", async () => {
  const page = await openTab(await serve(), PHONE);
  await startIncident(page, hosts.clean);
  await page.getByLabel("Verdict").selectOption("A false alarm");
  await page.getByLabel(/^Cause/).fill(truth(hosts.clean, "cause")[0]);
  await handBack(page);
  await showsStat(card(page, "Debrief"), "Findings", "100%");
  await shows(card(page, "Debrief"), "Solved");
  await shows(card(page, "A false alarm"), "Nobody broke in");
  await expectNoSidewaysScroll(page);
});

it("has a leaderboard with the parts of the score, and a grid that leads to why a technique was missed", async () => {
  const benchmarkDir = await tempDir();
  const host = ["--task-ids", "I1", "--seed", String(hosts.infected.seed)];
  await saveAs(benchmarkDir, "thorough", await playScript("reference", ...host));
  await saveAs(benchmarkDir, "idle", await playScript("noop", ...host));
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
