import { defineConfig } from "tsup";
import { base } from "../../tsup.base.js";

// splits.ts is an entry of its own, so that reports can name a seed's split in a browser.
export default defineConfig({ ...base, entry: ["src/index.ts", "src/internal.ts", "src/splits.ts"] });
