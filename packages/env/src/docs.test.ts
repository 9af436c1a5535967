import { TIERS } from "@agentrology/incidents";
import { expect, test } from "vitest";
import { expectGenerated, fields } from "../../../scripts/docs.fixture.mjs";
import { observationSchema, resetOptionsSchema } from "./schemas.js";

test("the fields in docs/scoring.md are current (update them with vitest -u)", () =>
  expectGenerated("scoring.md", {
    reset: fields(resetOptionsSchema),
    observation: fields(observationSchema),
  }));

test("the Python client knows the incidents (update it with vitest -u)", async () => {
  const ids = TIERS.map(({ id }) => id).join(",");
  const text = `"""Written from packages/incidents/src/tiers.ts by a test of packages/env."""\n\nINCIDENTS = "${ids}"\n`;
  await expect(text).toMatchFileSnapshot("../../adapters/src/agentrology_adapters/tiers.py");
});
