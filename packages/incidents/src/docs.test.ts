import { test } from "vitest";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { MOVES } from "./estate/moves/index.js";
import { libraryWith } from "./library.js";
import { TIERS } from "./tiers.js";

const range = ([least, most]) => (least === most ? least : `${least} to ${most}`);

const tiers = table(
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
);

const moves = table(
  ["Move", "What he uses", "ATT&CK", "Held out for"],
  MOVES.map(({ id, label, attack, split = "" }) => [code(id), label, attack.join(", "), split]),
);

const roles = table(
  ["Role", "What it is"],
  libraryWith().roles.map(({ id, purpose, work, split }) => [
    split ? `${code(id)} (${split} seeds only)` : code(id),
    `The ${purpose} ${work}`,
  ]),
);

test.each([
  ["incidents.md", { tiers, roles }],
  ["estates.md", { moves }],
])("the tables in docs/%s are current (update them with vitest -u)", expectGenerated);
