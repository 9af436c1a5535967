import { pendingEpisodes, settingsOfTask } from "@agentrology/results/internal";
import { BUILT_IN_SUITES, resolveSuite, suiteFileSchema } from "@agentrology/results/internal/suites";
import { expect, test } from "vitest";
import { code, expectGenerated, fields, readPage, table } from "../../../../scripts/docs.fixture.mjs";
import { forecast, roughly } from "./forecast.js";

function forecastOf(suite, historyChars) {
  const specs = [...pendingEpisodes(suite, [])].map((one) => ({
    ...one,
    ...settingsOfTask(suite, one.task),
  }));
  return forecast(specs, historyChars);
}

test("a short history or a small step budget lowers the forecast", () => {
  const quick = resolveSuite("quick");
  const { episodes, brisk, full } = forecastOf(quick);
  expect(full).toBeGreaterThan(brisk * 2);
  // 8,000 characters and the briefing are under 5,000 tokens.
  expect(forecastOf(quick, 8000).full).toBeLessThan(episodes * quick.estate_max_steps * 5000);
  const hurried = forecastOf({ ...quick, max_steps: 2, estate_max_steps: 2 });
  expect([hurried.full, hurried.brisk < brisk / 10]).toEqual([hurried.brisk, true]);
});

test("the suite file of docs/suites.md is one", () => {
  const file = JSON.parse(/```json\n([^`]*)```/.exec(readPage("suites.md"))[1]);
  expect(resolveSuite(file).suite).toMatchObject({ name: file.name, built_in: false });
});

test("docs/suites.md matches the suites (update it with vitest -u)", () => {
  const number = (value) => value.toLocaleString("en");
  const suites = BUILT_IN_SUITES.map((name) => {
    const suite = resolveSuite(name);
    const { episodes, brisk, full } = forecastOf(suite);
    const seeds = `${number(suite.seed)} to ${number(suite.seed + suite.repeats - 1)}`;
    const hosts = `${episodes}: ${suite.repeats} each of ${suite.task_ids.join(", ")}`;
    return [
      code(name),
      hosts,
      seeds,
      `${suite.max_steps}, or ${suite.estate_max_steps} in an estate`,
      roughly(brisk),
      roughly(full),
    ];
  });
  return expectGenerated("suites.md", {
    suites: table(
      ["Suite", "Hosts", "Test seeds", "Steps", "Tokens at a brisk pace", "Tokens with every step used"],
      suites,
    ),
    fields: fields(suiteFileSchema),
  });
});
