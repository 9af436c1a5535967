import type { Options } from "tsup";

/** JavaScript only: each package's `types` script writes the declarations to dist/types. */
export const base: Options = {
  format: "esm",
  target: "node20",
  clean: ["!types/**"],
  silent: true,
};
