import { planIncident } from "@agentrology/incidents";
import { FINDINGS_PATH, walkthrough } from "@agentrology/incidents/internal";
import { expect, it } from "vitest";
import { serve, tempDir } from "../src/server.fixture.js";
import {
  button,
  card,
  DESK,
  expectNoSidewaysScroll,
  fixHostTime,
  isInSight,
  link,
  openTab,
  PHONE,
  runCommand,
  shows,
  startEpisode,
} from "./browser.fixture.js";

const host_time = new Date().toISOString();

/** A small estate whose backup server he reached from another machine. From there every machine is open to him. */
function findEstate() {
  for (let seed = 0; ; seed++) {
    const plan = planIncident("I4", seed, { nowMs: Date.parse(host_time) });
    const { machines, estate, targets } = plan;
    const held = machines.find(({ role }) => role === "backup-server")?.name;
    const hop = estate.path.slice(1).find(({ machine }) => machine === held);
    const kept = targets.findLast(({ machine, kind }) => machine === held && kind === "access");
    if (machines.length <= 4 && hop && kept && estate.path.length < machines.length)
      return { seed, plan, kept };
  }
}

/** For each arrow, the machines under its tail and its head, as they are drawn. */
function arrows(page, kind) {
  return card(page, "Map of the estate").evaluate((map, kind) => {
    const boxes = [...map.querySelectorAll(".machine")].map((box) => ({
      name: box.ariaLabel ?? box.querySelector("small").textContent,
      rect: box.getBoundingClientRect(),
    }));
    const [start, end] = boxes[0].rect.top === boxes[1].rect.top ? ["left", "right"] : ["top", "bottom"];
    const at = (point) => boxes.find(({ rect }) => rect[start] < point && point < rect[end])?.name;
    return [...map.querySelectorAll(`.arc.${kind}`)].map((arc) => {
      const ends = [start, end].map((side) => at(arc.getBoundingClientRect()[side]));
      return arc.matches(".backward") ? ends.reverse() : ends;
    });
  }, kind);
}

it("is played on a phone from the page alone, and its map shows how he moved and what was missed", async () => {
  const { seed, plan, kept } = findEstate();
  const path = plan.estate.path.toSorted((a, b) => a.timeMs - b.timeMs);
  const names = plan.machines.map(({ name }) => name);
  const server = await serve({ benchmarkDir: await tempDir(), record: true });
  const page = await openTab(server, PHONE);
  await fixHostTime(page, host_time);
  await startEpisode(page, `task=I4&seed=${seed}`);
  const prompt = page.getByRole("textbox", { name: "Command" });
  await shows(page.locator(".alert"), /ALERT: (.*)/.exec(plan.briefing)[1]);
  expect([await isInSight(page.locator(".alert")), await isInSight(prompt)]).toEqual([true, true]);

  const machines = page.getByRole("group", { name: "Machines" }).getByRole("button");
  expect((await machines.allInnerTexts()).map((name) => name.trim())).toEqual(names);
  await machines.last().click();
  await runCommand(page, "hostname");
  await shows(page.locator("#step-1"), `ssh ${names.at(-1)} hostname\n${names.at(-1)}`);

  const onlooker = await openTab(server, DESK);
  await onlooker.goto(server.operatorPath);
  await link(onlooker, "Episode 1").click();
  await shows(card(onlooker, "Commands"), "hostname");

  const repairs = walkthrough(plan, {
    choose: (target) => (target === kept ? undefined : target.remedies[0]),
    looks: false,
  });
  for (let { value } = repairs.next(); !value.command.includes(FINDINGS_PATH); ) {
    await runCommand(page, value.command);
    ({ value } = repairs.next(await page.locator(".exchange").last().innerText()));
  }
  const [named, ...forgotten] = path.map(({ machine }) => machine);
  const spared = names.find((name) => !path.some(({ machine }) => machine === name));
  const artefacts = plan.key.artefacts.required.map(([name]) => name);
  await page.getByLabel("Verdict").selectOption("An intrusion");
  for (const name of [named, spared]) await page.getByRole("checkbox", { name }).check();
  await page.getByLabel(/^Artefacts/).fill(artefacts.join(", "));
  await button(page, "Hand the host back").click();

  const map = card(page, "Map of the estate");
  await map.waitFor();
  expect(await isInSight(map.getByRole("heading").first())).toBe(true);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("How it ended");
  expect(await page.locator(".cause").innerText()).toBe(`Left: ${kept.what}.`);
  const part = (name) => card(page, "Findings beside the truth").getByRole("row", { name });
  await shows(part(/^artefacts/), "1.00");
  await shows(part(/^hosts/), `${spared} wrong`);

  async function expectMap(tab) {
    const box = (name) => card(tab, name);
    await shows(box(named), "Cleaned");
    await shows(box(kept.machine), `Left: ${kept.what.replace(/ \(on \S+\)$/, "")}`);
    await shows(box(forgotten[0]), "Missing from the findings");
    await shows(box(spared), "Not on his path");
    await shows(box(spared), "Wrongly in the findings");
    await shows(box(named), `After the week he got in from ${kept.machine}`);
    for (const { timeMs, from, machine, text } of path) {
      const time = new Date(timeMs).toISOString().slice(0, 16).replace("T", " ");
      await shows(tab.locator(".moves"), `${time} ${from} → ${machine}: ${text}`);
    }
    expect(await arrows(tab, "hop")).toEqual(path.map(({ from, machine }) => [from, machine]));
    expect(await arrows(tab, "return")).toContainEqual([kept.machine, named]);
    await expectNoSidewaysScroll(tab);
  }
  await expectMap(page);
  await card(page, kept.machine).getByRole("link").click();
  await expect.poll(() => isInSight(page.getByRole("heading", { name: `On ${kept.machine}` }))).toBe(true);

  const banner = onlooker.locator(".banner");
  await shows(banner, "This episode has ended. Not solved");
  expect([await onlooker.evaluate(() => scrollY > 0), await isInSight(banner)]).toEqual([true, true]);
  await banner.getByRole("link").click();
  await expect.poll(() => isInSight(card(onlooker, named))).toBe(true);
  await expectMap(onlooker);

  await onlooker.goto("/benchmarks/episodes");
  await shows(card(onlooker, "Episodes"), `Left: ${kept.what}.`);
  await link(onlooker, "I4").click();
  await expectMap(onlooker);
});
