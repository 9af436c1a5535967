import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

// The programs that hosts run are source files of their own, imported as text.
export default defineConfig({
  ...base,
  entry: ["src/index.ts", "src/internal.ts", "src/tiers.ts", "src/curriculum.ts"],
  loader: { ".php": "text", ".sql": "text", ".py": "text", ".sh": "text", ".pl": "text" },
});
