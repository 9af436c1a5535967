import { Random } from "@agentrology/tasks/internal";
import { expect, test } from "vitest";
import { findTells } from "./separate.js";

test("a count that follows the verdict is found, also within each role, and noise is not", () => {
  const random = new Random("tells");
  const samples = Array.from({ length: 96 }, (_, index) => {
    const [isInfected, role] = [index % 2 === 1, index % 3];
    const numbers = new Map([
      ["plain", Number(isInfected)],
      ["by role", role * 100 + (isInfected ? 0 : 5) + random.int(0, 3)],
      ...Array.from({ length: 200 }, (_, noise) => [`noise ${noise}`, random.int(0, 50)]),
    ]);
    const listings = new Map([
      ["exact", true],
      ["lucky", random.oneIn(3)],
    ]);
    return { role: String(role), isInfected, numbers, listings };
  });
  const failing = findTells(samples).flatMap(({ feature, failsAudit }) => (failsAudit ? [feature] : []));
  expect(failing).toEqual(["plain", "by role", "exact"]);
});
