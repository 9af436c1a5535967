import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "tsup";
import { expect, onTestFinished, test } from "vitest";

test("a browser bundle runs without Node's globals", { timeout: 60_000 }, async () => {
  const outDir = mkdtempSync(join(tmpdir(), "validator-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  await build({
    config: false,
    entry: [fileURLToPath(new URL("index.ts", import.meta.url))],
    outDir,
    format: "iife",
    globalName: "validator",
    platform: "browser",
    noExternal: [/./],
    silent: true,
  });
  const bundle = readFileSync(join(outDir, "index.global.js"), "utf8");
  const penalty = runInNewContext(`${bundle}; validator.inspect("ls && rm -rf $'/etc'").verdict.penalty`, {
    TextDecoder,
    TextEncoder,
  });
  expect(penalty).toBe(-0.5);
});
