import { debriefSchema } from "@agentrology/env/contract";
import { test } from "vitest";
import { z } from "zod";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import {
  checkpointSchema,
  episodeSchema,
  headerSchema,
  outcomeSchema,
  settingsSchema,
  stepSchema,
  suiteLabelSchema,
  totalsSchema,
  usageSchema,
} from "./schema.js";

const SCHEMAS = {
  run: headerSchema.extend(totalsSchema.shape),
  settings: settingsSchema,
  suite: suiteLabelSchema,
  episode: episodeSchema,
  summary: outcomeSchema,
  debrief: debriefSchema.extend({}),
  step: stepSchema,
  checkpoint: checkpointSchema,
  usage: usageSchema,
};

function typeOf(property) {
  return property.anyOf?.map(typeOf).join(" or ") ?? [property.type ?? "object"].flat().join(" or ");
}

function fields(schema) {
  const properties = Object.entries(z.toJSONSchema(schema).properties);
  const rows = properties.map(([name, property]) => [code(name), typeOf(property), property.description]);
  return table(["Field", "Type", "Meaning"], rows);
}

test("docs/result-format.md matches the schema (update it with vitest -u)", () =>
  expectGenerated(
    "result-format.md",
    Object.fromEntries(Object.entries(SCHEMAS).map(([name, schema]) => [name, fields(schema)])),
  ));
