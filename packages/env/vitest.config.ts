import { configDefaults, defineConfig } from "vitest/config";

/** These play dozens of incidents each, so they have scripts of their own and are not part of `npm test`. */
const SLOW_BY_MODE: Record<string, string[]> = {
  grading: ["src/incident/{closing,estates,grading,past}.test.ts", "src/audit/incidents/**/*.test.ts"],
  techniques: ["src/incident/techniques.test.ts"],
};

export default defineConfig(({ mode }) => ({
  test: {
    include: SLOW_BY_MODE[mode] ?? configDefaults.include,
    exclude: [
      ...configDefaults.exclude,
      "**/*.{docker,kubernetes}.test.ts",
      ...(SLOW_BY_MODE[mode] ? [] : Object.values(SLOW_BY_MODE).flat()),
    ],
    // An episode mostly waits for one process after another, so two fit on two cores.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
