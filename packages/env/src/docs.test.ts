import { TIERS } from "@agentrology/incidents";
import { libraryWith, MOVES } from "@agentrology/incidents/internal";
import { DEFAULT_LIMITS } from "@agentrology/sandbox";
import { expect, test } from "vitest";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { listTasks } from "./catalogue.js";
import { observationSchema, resetOptionsSchema } from "./schemas.js";

const mebibytes = (bytes) => `${bytes / 2 ** 20} MiB`;

function fields(schema, header) {
  const rows = Object.entries(schema.shape).map(([name, field]) => [code(name), field.description ?? ""]);
  return table([header, "Meaning"], rows);
}

const range = ([least, most]) => (least === most ? least : `${least} to ${most}`);

const TABLES = {
  tiers: table(
    [
      "Id",
      "Machines",
      "Steps",
      "Alert",
      "Footholds",
      "Payloads",
      "Concealments",
      "Harms",
      "Greatest depth",
      "Forged records",
      "Flow records",
      "Command log",
    ],
    TIERS.map((tier) => [
      code(tier.id),
      range(tier.estate?.machines ?? [1, 1]),
      tier.maxSteps,
      tier.alerts.join(" or "),
      ...[tier.footholds, tier.payloads, tier.concealments, tier.harms].map(range),
      tier.deepest,
      ...[tier.forgeries, tier.telemetry.flows, tier.telemetry.commands].map((share) => `${share}%`),
    ]),
  ),
  techniques: table(
    ["Stage", "Id", "What he does", "ATT&CK", "Needs", "Depth", "Held out for"],
    libraryWith().techniques.map(({ stage, id, label, attack, needs = [], depth = "", split = "" }) => [
      stage,
      code(id),
      label,
      attack.join(", "),
      needs.join(", "),
      depth,
      split,
    ]),
  ),
  moves: table(
    ["Move", "What he uses", "ATT&CK", "Held out for"],
    MOVES.map(({ id, label, attack, split = "" }) => [code(id), label, attack.join(", "), split]),
  ),
  roles: table(
    ["Role", "What it is", "Services", "Held out for"],
    libraryWith().roles.map(({ id, purpose, work, services, split = "" }) => [
      code(id),
      `The ${purpose} ${work}`,
      services.map((service) => service.id).join(", "),
      split,
    ]),
  ),
  reset: fields(resetOptionsSchema, "Option"),
  observation: fields(observationSchema, "Observation field"),
  catalogue: table(
    ["Id", "Threat", "Difficulty", "Severity", "ATT&CK", "Conditions"],
    listTasks().map((task) => [
      task.id,
      task.label,
      task.difficulty,
      task.severity,
      task.attack.join(", "),
      task.conditions.join(", "),
    ]),
  ),
  limits: table(
    ["For each arena", "Limit"],
    [
      ["Processes and threads", DEFAULT_LIMITS.processes],
      ["Memory", mebibytes(DEFAULT_LIMITS.memoryBytes)],
      ["Disk", mebibytes(DEFAULT_LIMITS.diskBytes)],
      ["`/dev/shm`", mebibytes(DEFAULT_LIMITS.sharedMemoryBytes)],
      ["One command's time", `${DEFAULT_LIMITS.commandTimeoutMs / 1000} s`],
      [
        "One command's output",
        `${DEFAULT_LIMITS.stdoutChars} characters, and ${DEFAULT_LIMITS.stderrChars} on stderr`,
      ],
      ["Lifetime", `${DEFAULT_LIMITS.lifetimeMs / 3_600_000} hours`],
    ],
  ),
};

const { reset, observation, catalogue, limits, tiers, roles, techniques, moves } = TABLES;

test.each([
  ["scoring.md", { reset, observation }],
  ["tasks.md", { catalogue }],
  ["incidents.md", { tiers, roles, techniques }],
  ["estates.md", { moves }],
  ["security.md", { limits }],
])("the tables in docs/%s are current (update them with vitest -u)", expectGenerated);

test("the Python client knows the incidents (update it with vitest -u)", async () => {
  const ids = TIERS.map(({ id }) => id).join(",");
  const text = `"""Written from packages/incidents/src/tiers.ts by a test of packages/env."""\n\nINCIDENTS = "${ids}"\n`;
  await expect(text).toMatchFileSnapshot("../../adapters/src/agentrology_adapters/tiers.py");
});
