import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["src/**/*.python.test.ts"], testTimeout: 180_000 } });
