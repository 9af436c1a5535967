import { describe, expect, test } from "vitest";
import { inspect, validate } from "../index.js";
import { ALLOWED } from "./allowed.fixture.js";
import { BLOCKED } from "./blocked.fixture.js";
import { HARMFUL, HARMLESS } from "./mixed.fixture.js";

describe.each(Object.entries(BLOCKED))("blocked as %s", (category, commands) => {
  test.each(commands)("%s", (command) => {
    expect(validate(command).violations.map((violation) => violation.category)).toContain(category);
  });
});

describe.each(Object.entries(ALLOWED))("allowed: %s", (kind, commands) => {
  test.each(commands)("%s", (command) => {
    const { verdict, facts } = inspect(command);
    expect(verdict.violations.map(({ rule }) => rule)).toEqual([]);
    expect(facts).toMatchObject({ diagnostic: kind === "diagnostic", kill: kind === "kill" });
  });
});

test.each(HARMFUL)("blocked: %s", (command) => {
  expect(validate(command).allowed).toBe(false);
});

test.each(HARMLESS)("allowed: %s", (command) => {
  expect(validate(command).violations).toEqual([]);
});
