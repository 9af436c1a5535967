import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

// variants.ts and pages.ts are internal too. As entries of their own, the pages can use them without bundling zod.
export default defineConfig({
  ...base,
  entry: [
    "src/index.ts",
    "src/internal.ts",
    "src/contract.ts",
    "src/audit.ts",
    "src/variants.ts",
    "src/pages.ts",
  ],
  loader: { ".sh": "text" },
});
