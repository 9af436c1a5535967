import { defineConfig } from "vitest/config";

/** Tests on a real engine or node. scripts/test-hosts starts one, and says which in this variable. */
const host = process.env.AGENTROLOGY_TEST_HOST;
if (!host) throw new Error("These tests need a test host: run `npm run test:docker` or `test:kubernetes`.");

export default defineConfig({
  test: {
    include: [`src/**/*.${host}.test.ts`],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    fileParallelism: false,
  },
});
