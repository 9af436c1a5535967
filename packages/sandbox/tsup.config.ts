import { cp, rm } from "node:fs/promises";
import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

export default defineConfig([
  {
    ...base,
    entry: ["src/index.ts", "src/internal.ts", "src/conformance.ts"],
    clean: ["!types/**", "!init/**"],
    async onSuccess() {
      await rm("dist/docker", { recursive: true, force: true });
      for (const recipe of ["arena", "site"])
        await cp(`../../docker/${recipe}`, `dist/docker/${recipe}`, { recursive: true });
    },
  },
  // Init runs on QuickJS, and is parsed at every arena's start.
  {
    entry: { main: "init/main.ts", site: "init/site/main.ts" },
    outDir: "dist/init",
    outExtension: () => ({ js: ".js" }),
    format: "iife",
    target: "es2022",
    platform: "neutral",
    noExternal: [/./],
    minify: true,
    silent: true,
  },
]);
