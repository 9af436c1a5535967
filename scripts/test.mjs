// `npm test`: sets up what is missing, then runs every test that needs no more than that.
import { installAndBuild, installHostTools } from "./setup.mjs";
import { pnpm, run } from "./workspace.mjs";

installAndBuild();
await installHostTools();
run(process.execPath, ["apps/cli/dist/main.js", "doctor", "--fix"]);
pnpm(["exec", "turbo", "run", "test", "--concurrency=2", "--continue", "--log-order=grouped"], { stdout: 1 });
pnpm(["exec", "vitest", "run", "--dir", "scripts", "repository"], { stdout: 1 });
