import { TIERS } from "@agentrology/incidents";
import { LEVELS } from "@agentrology/incidents/internal/curriculum";
import { expect, test } from "vitest";
import { code, expectGenerated, fields, table } from "../../../scripts/docs.fixture.mjs";
import { dialsSchema } from "./dials.js";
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

test("the Python client knows the levels (update it with vitest -u)", async () => {
  const python = (value: object) =>
    JSON.stringify(value).replaceAll(":true", ":True").replaceAll(":false", ":False");
  const lines = [
    '"""Written from packages/incidents/src/curriculum.ts by a test of packages/env."""\n',
    "from typing import Any\n",
    "# ruff: noqa: E501\n# fmt: off",
    "LEVEL_FIELDS: list[dict[str, Any]] = [",
    ...LEVELS.map((level) => `    ${python(level)},`),
    "]\n",
  ];
  await expect(lines.join("\n")).toMatchFileSnapshot("../../adapters/src/agentrology_adapters/levels.py");
});

test("the dials and levels in docs/training.md are current (update them with vitest -u)", () =>
  expectGenerated("training.md", {
    dials: fields(dialsSchema),
    levels: table(
      ["Level", "Tier", "Adds"],
      LEVELS.map(({ name, task_id, adds }) => [code(name), task_id, adds]),
    ),
  }));
