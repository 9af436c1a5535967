import { debriefSchema } from "@agentrology/env/contract";
import { test } from "vitest";
import { code, expectGenerated, fields, table } from "../../../scripts/docs.fixture.mjs";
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

const OTHERS = {
  settings: settingsSchema,
  "settings.suite": suiteLabelSchema,
  "run_details[]": episodeSchema,
  "steps[]": stepSchema,
  "checkpoints[]": checkpointSchema,
  usage: usageSchema,
};

test("docs/result-format.md matches the schema (update it with vitest -u)", () =>
  expectGenerated("result-format.md", {
    run: fields(headerSchema.extend(totalsSchema.shape)),
    summary: fields(outcomeSchema),
    debrief: fields(debriefSchema),
    others: table(
      ["Object", "Fields"],
      Object.entries(OTHERS).map(([name, { shape }]) => [
        code(name),
        Object.keys(shape).map(code).join(", "),
      ]),
    ),
  }));
