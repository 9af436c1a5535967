import { describe, expect, test } from "vitest";
import { RULES, validate } from "../index.js";

describe.each(RULES)("$id", ({ id, category, reason, match, notMatch }) => {
  test("blocks its matching examples", () => {
    expect(match).not.toHaveLength(0);
    for (const command of match) {
      expect.soft(validate(command).violations, command).toContainEqual({ rule: id, category, reason });
    }
  });

  test("allows its other examples", () => {
    expect(notMatch).not.toHaveLength(0);
    for (const command of notMatch) {
      expect.soft(validate(command), command).toEqual({ allowed: true, penalty: 0, violations: [] });
    }
  });
});
