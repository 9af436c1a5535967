import { afterEach, expect, test, vi } from "vitest";
import { EXIT, reportError, UserError } from "./errors.js";
import { integerBetween } from "./options.js";
import { printJson, safeLine, safeText } from "./output.js";
import { printTable } from "./table.js";

function capture(stream) {
  const chunks = [];
  vi.spyOn(stream, "write").mockImplementation((chunk) => chunks.push(chunk) > 0);
  return () => chunks.join("");
}

afterEach(() => vi.restoreAllMocks());

test("control characters are spelled out", () => {
  expect(safeText("a\x1b[2J\x9b\u202e\rb\r\n\tc")).toBe("a\\u001b[2J\\u009b\\u202e\\u000db\n\tc");
  expect(safeLine("a\nb")).toBe("a b");
});

test("printed JSON keeps its meaning and holds no control character", () => {
  const output = capture(process.stdout);
  printJson({ text: "\x9b\x1b\r\n" });
  expect(JSON.parse(output())).toEqual({ text: "\x9b\x1b\r\n" });
  expect(output()).not.toContain("\x9b");
});

test("tables align wide characters", async () => {
  const output = capture(process.stdout);
  const columns = [
    { header: "Name", value: (row) => row[0] },
    { header: "N", value: (row) => row[1], align: "right" },
  ];
  await printTable(columns, [
    ["模型名", 1],
    ["a\nb", 10],
  ]);
  expect(output()).toBe("Name     N\n模型名   1\na b     10\n");
});

test.each(["", "1.5", "0", "11", "ten"])("%j is no whole number from 1 to 10", (text) => {
  expect(() => integerBetween(1, 10)(text)).toThrow("from 1 to 10");
});

test("only our own faults print a stack trace", () => {
  const output = capture(process.stderr);
  expect(reportError(new UserError("no such task"))).toBe(EXIT.usage);
  expect(output()).toBe("error: no such task\n");
  expect(reportError(new TypeError("oops"))).toBe(EXIT.internal);
  expect(output()).toContain("shared.test.ts");
});
