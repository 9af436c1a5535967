import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import {
  checkpointSchema,
  episodeSchema,
  headerSchema,
  outcomeSchema,
  settingsSchema,
  stepSchema,
  totalsSchema,
  usageSchema,
} from "./schema.js";

const PAGE = "../../../docs/result-format.md";

const SCHEMAS = {
  run: headerSchema.extend(totalsSchema.shape),
  settings: settingsSchema,
  episode: episodeSchema,
  summary: outcomeSchema,
  step: stepSchema,
  checkpoint: checkpointSchema,
  usage: usageSchema,
};

function typeOf(property) {
  return property.anyOf?.map(typeOf).join(" or ") ?? [property.type ?? "object"].flat().join(" or ");
}

function table(schema) {
  const rows = Object.entries(z.toJSONSchema(schema).properties).map(
    ([name, property]) => `| \`${name}\` | ${typeOf(property)} | ${property.description} |`,
  );
  return ["| Field | Type | Meaning |", "| --- | --- | --- |", ...rows].join("\n");
}

test("docs/result-format.md matches the schema (update it with vitest -u)", async () => {
  const page = readFileSync(new URL(PAGE, import.meta.url), "utf8").replace(
    /(<!-- generated: (\S+) -->\n).*?(<!-- end -->)/gs,
    (_, start, name, end) => `${start}${table(SCHEMAS[name])}\n${end}`,
  );
  await expect(page).toMatchFileSnapshot(PAGE);
});
