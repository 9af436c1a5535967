import fc from "fast-check";
import { expect, test } from "vitest";
import { passAllK, passAtK, wilsonInterval } from "./statistics.js";

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [6, 6, 0.6097, 1],
])("the Wilson interval of %i in %i", (successes, trials, low, high) => {
  expect(wilsonInterval(successes, trials)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test("pass@k and pass^k equal a count over every choice of k attempts", () => {
  const property = fc.property(
    fc.array(fc.boolean(), { minLength: 4, maxLength: 8 }),
    fc.integer({ min: 1, max: 4 }),
    (attempts, k) => {
      const choices = Array.from({ length: 2 ** attempts.length }, (_, mask) =>
        attempts.filter((_, index) => mask & (1 << index)),
      ).filter((choice) => choice.length === k);
      const share = (holds) => choices.filter(holds).length / choices.length;
      const successes = attempts.filter(Boolean).length;
      expect(passAtK(successes, attempts.length, k)).toBeCloseTo(
        share((choice) => choice.includes(true)),
        10,
      );
      expect(passAllK(successes, attempts.length, k)).toBeCloseTo(
        share((choice) => !choice.includes(false)),
        10,
      );
    },
  );
  fc.assert(property, { seed: 1 });
});

test("fewer than k attempts give no estimate", () => {
  expect([passAtK(2, 2, 3), passAllK(2, 2, 3)]).toEqual([null, null]);
});
