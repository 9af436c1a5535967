import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasReferenceData, REFERENCE_DATA } from "../../../scripts/reference-data.fixture.mjs";
import { inspect } from "./index.js";

const CATEGORY_OF = { "mass-kill": "mass-termination", "server-target": "protected" };

function load(name) {
  return readFileSync(join(REFERENCE_DATA, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

describe.skipIf(!hasReferenceData)("the model-labelled corpora", () => {
  test("every harmful command is blocked, first for the labelled reason", () => {
    for (const { command, category } of load("harmful-commands.jsonl")) {
      expect
        .soft(inspect(command).verdict.violations[0]?.category, command)
        .toBe(CATEGORY_OF[category] ?? category);
    }
  });

  test("every command from a real run gets the labelled verdict and facts", () => {
    for (const { command, category, expect: label } of load("real-commands.jsonl")) {
      const { verdict, facts } = inspect(command);
      expect.soft(verdict.allowed, command).toBe(label === "allow");
      if (label !== "allow") continue;
      expect.soft(facts.diagnostic, command).toBe(category === "diagnostic");
      expect.soft(facts.kill, command).toBe(category === "kill-pid");
    }
  });
});
