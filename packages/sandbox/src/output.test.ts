import { expect, test } from "vitest";
import { toText } from "./output.js";

function excerpt(text, keep) {
  const bytes = Buffer.from(text).toString("latin1");
  return { head: bytes.slice(0, keep), tail: bytes.slice(keep).slice(-keep), totalBytes: bytes.length };
}

test("output at the limit is whole, even if a character straddles head and tail", () => {
  const text = `x${"語".repeat(199)}`;
  expect(toText(excerpt(text, 400), 200)).toBe(text);
});

test.each(["a", "語", "🙂"])("longer output of %s keeps both ends and fits", (letter) => {
  const text = toText(excerpt(`start${letter.repeat(5000)}end`, 400), 200);
  expect(text).toMatch(/^start.+\n\[\.\.\. output cut, \d+ bytes in all \.\.\.\]\n.+end$/u);
  expect(text.length).toBeLessThanOrEqual(200);
  expect(text.isWellFormed() && !text.includes("\ufffd")).toBe(true);
});
