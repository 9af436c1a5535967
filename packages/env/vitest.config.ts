import { configDefaults, defineConfig } from "vitest/config";

/** Each plays dozens of incidents, so together they are `test:grading` and not part of `npm test`. */
const GRADING = [
  "src/incident/{closing,estates,grading,past,techniques}.test.ts",
  "src/audit/incidents/**/*.test.ts",
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "grading" ? GRADING : configDefaults.include,
    exclude: [
      ...configDefaults.exclude,
      "**/*.{docker,kubernetes}.test.ts",
      ...(mode === "grading" ? [] : GRADING),
    ],
    // An episode mostly waits for one process after another, so two fit on two cores.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
