// `npm test`: sets up what is missing, then runs every test that needs no more than that.
import { setUp } from "./setup.mjs";
import { pnpm, run } from "./workspace.mjs";

await setUp();
run(process.execPath, ["apps/cli/dist/main.js", "doctor", "--fix"]);
pnpm(["exec", "turbo", "run", "test", "--concurrency=2", "--continue", "--log-order=grouped"], { stdout: 1 });
