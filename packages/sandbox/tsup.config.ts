import { cp, rm } from "node:fs/promises";
import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

export default defineConfig([
  {
    ...base,
    entry: ["src/index.ts", "src/conformance.ts"],
    clean: ["!types/**", "!init/**"],
    async onSuccess() {
      await rm("dist/image", { recursive: true, force: true });
      await cp("../../docker/arena", "dist/image", { recursive: true });
    },
  },
  // Init runs on QuickJS, and is parsed at every arena's start.
  {
    entry: ["init/main.ts"],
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
