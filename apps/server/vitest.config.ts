import { configDefaults, defineConfig } from "vitest/config";

/** Tests that need more than Node have a folder, a mode and a package script of their own. */
const FOLDERS: Record<string, string> = { python: "test-python", "browser-pages": "test-browser" };

export default defineConfig(({ mode }) => ({
  test: {
    include: [`${FOLDERS[mode] ?? "src"}/**/*.test.ts`],
    exclude: [...configDefaults.exclude, "**/*.{docker,kubernetes}.test.ts"],
    fileParallelism: false,
    testTimeout: 180_000,
    // The first test of a machine builds the arena image.
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
  },
}));
