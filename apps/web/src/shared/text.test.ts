import { expect, it } from "vitest";
import { inert, signed } from "./text.js";

it.each([
  ["\x1b[2J\x1b]0;title\x07", "␛[2J␛]0;title␇"],
  ["safe\rrm -rf", "safe␍rm -rf"],
  ["a\x9b31m\x7f", "a<U+009B>31m<U+007F>"],
  ["photo\u202egpj.sh", "photo<U+202E>gpj.sh"],
  ["a\tb\r\nnaïve 日本語 👩‍💻\n", "a\tb\nnaïve 日本語 👩‍💻\n"],
])("shows %j as %j", (text, shown) => {
  expect(inert(text)).toBe(shown);
});

it.each([
  [0.5, "+0.50"],
  [0.002, "+0.002"],
  [-0.04, "−0.04"],
  [-0.0001, "0.00"],
  [10, "+10.00"],
])("writes the reward %d as %s", (reward, shown) => {
  expect(signed(reward)).toBe(shown);
});
