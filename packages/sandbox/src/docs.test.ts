import { test } from "vitest";
import { expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { DEFAULT_LIMITS } from "./limits.js";

const mebibytes = (bytes) => `${bytes / 2 ** 20} MiB`;

const limits = table(
  ["For each arena", "Limit"],
  [
    ["Processes and threads", DEFAULT_LIMITS.processes],
    ["Memory", mebibytes(DEFAULT_LIMITS.memoryBytes)],
    ["Disk", mebibytes(DEFAULT_LIMITS.diskBytes)],
    ["`/dev/shm`", mebibytes(DEFAULT_LIMITS.sharedMemoryBytes)],
    ["One command's time", `${DEFAULT_LIMITS.commandTimeoutMs / 1000} s`],
    [
      "One command's output",
      `${DEFAULT_LIMITS.stdoutChars} characters, and ${DEFAULT_LIMITS.stderrChars} on stderr`,
    ],
    ["Lifetime", `${DEFAULT_LIMITS.lifetimeMs / 3_600_000} hours`],
  ],
);

test("the limits in docs/security.md are current (update them with vitest -u)", () =>
  expectGenerated("security.md", { limits }));
