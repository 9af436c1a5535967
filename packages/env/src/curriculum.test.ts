import { expect, test } from "vitest";
import { Curriculum, LEVELS } from "./index.js";
import { resolveSettings } from "./settings.js";

test("a trainer moves up once enough of a full window succeeded, and late results do not count", () => {
  const curriculum = new Curriculum({ window: 4, threshold: 0.75 });
  const moved = [true, true, false, false, true, true, true].map((success) => curriculum.record(success));
  expect(moved).toEqual([false, false, false, false, false, false, true]);
  for (let late = 0; late < 4; late++) curriculum.record(true, LEVELS[0].name);
  expect(curriculum.level).toBe(LEVELS[1]);
});

test("the last level is kept, and a level that does not exist is refused", () => {
  expect(new Curriculum({ start: LEVELS.at(-1).name, window: 1 }).record(true)).toBe(false);
  expect(() => new Curriculum({ start: "hard" })).toThrow("The levels are first-foothold");
});

test.each(LEVELS)("$name gives reset options within the limits", ({ name, task_id, dials }) => {
  expect(resolveSettings(new Curriculum({ start: name }).resetOptions(7))).toMatchObject({
    tier: { id: task_id },
    seed: 7,
    dials,
  });
});

test.each([
  [{ footholds: 11 }, "dials: footholds: Give a whole number from 1 to 10"],
  [{ hosts: [4, 2] }, "low to high"],
  [{ clean: 1.5 }, "from 0 to 1"],
  [{ alert: "loud" }, "named, vague, misleading"],
  [{ foothold: 1 }, "foothold"],
])("the dials %j are refused", (dials, message) => {
  expect(() => resolveSettings({ task_id: "I1", dials })).toThrow(message);
});

test("dials are for incidents, null turns none, and an estate brings its budget", () => {
  expect(() => resolveSettings({ task_id: "T01", dials: { noise: 1 } })).toThrow("`dials` is for incidents");
  expect(resolveSettings({ task_id: "I1", dials: { noise: null, roles: [] } }).dials).toBeUndefined();
  expect([1, [1, 2]].map((hosts) => resolveSettings({ task_id: "I1", dials: { hosts } }).maxSteps)).toEqual([
    60, 100,
  ]);
});
