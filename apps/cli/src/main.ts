#!/usr/bin/env node
import { runCli } from "./program.js";

// A reader such as `head` may leave early. The command still finishes its work, and its exit code holds.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// Nor does a log on a full disk end it: a server may be holding episodes that it cannot record yet.
process.stderr.on("error", () => {});

await runCli(process.argv.slice(2));
