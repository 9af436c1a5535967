// Data that is measured against and never committed. The tests that need it are skipped where it is absent.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace.mjs";

export const REFERENCE_DATA = join(ROOT, "../shared/data");
export const ORIGINAL_RUNS = join(REFERENCE_DATA, "original-runs");
export const hasReferenceData = existsSync(REFERENCE_DATA);
