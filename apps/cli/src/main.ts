#!/usr/bin/env node
import { runCli } from "./program.js";

// A reader such as `head` may leave early. The command still finishes its work, and its exit code holds.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

await runCli(process.argv.slice(2));
