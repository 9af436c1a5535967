// Makes `npm install GIT_URL` work. npm packs the root alone, so the CLI and all it needs go into deployed/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installAndBuild } from "./setup.mjs";
import { pnpm, ROOT } from "./workspace.mjs";

// pnpm runs this at every install, the one below included; npm runs it a second time as it packs.
const wanted = !process.env.npm_config_user_agent?.startsWith("pnpm") && !existsSync(join(ROOT, "deployed"));

if (wanted) {
  // Inherited from npm, these would send the nested install to the global folder, or fetch every platform's binaries.
  for (const setting of ["global", "prefix", "location", "force"]) {
    delete process.env[`npm_config_${setting}`];
  }
  installAndBuild();
  // npm packs no symbolic links and stalls on hard ones, so the tree must be flat, and copied.
  const flat = [
    "--config.node-linker=hoisted",
    "--config.package-import-method=copy",
    "--config.inject-workspace-packages=true",
    "--loglevel=error",
  ];
  pnpm(["--filter", "@agentrology/cli", "deploy", "--prod", "--ignore-scripts", ...flat, "deployed"]);
}
