import { existsSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

const SWAGGER_FILES = ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE", "NOTICE"];

/** Everything that a browser loads ships inside dist/public. */
async function copyStaticFiles(): Promise<void> {
  await cp("node_modules/@agentrology/web/dist/site", "dist/public/web", { recursive: true });
  await cp("docs-page", "dist/public/docs", { recursive: true });
  for (const file of SWAGGER_FILES)
    await cp(`node_modules/swagger-ui-dist/${file}`, `dist/public/docs/${file}`);
}

/** The viewer shows the project's published runs until the user has one. */
async function copyPublishedRuns(): Promise<void> {
  await rm("dist/runs", { recursive: true, force: true });
  if (existsSync("../../runs")) await cp("../../runs", "dist/runs", { recursive: true });
}

export default defineConfig({
  ...base,
  entry: ["src/index.ts", "src/defaults.ts", "src/internal.ts"],
  async onSuccess() {
    await Promise.all([copyStaticFiles(), copyPublishedRuns()]);
  },
});
