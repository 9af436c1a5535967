import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

// As entries, the two modules that use zod get chunks of their own, so the pages can use the rest without it.
export default defineConfig({
  ...base,
  entry: ["src/index.ts", "src/internal.ts", "src/node.ts", "src/suites.ts", "src/schema.ts", "src/parse.ts"],
});
