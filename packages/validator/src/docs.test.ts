import { expect, test } from "vitest";
import { code, expectGenerated, readPage, table } from "../../../scripts/docs.fixture.mjs";
import { DEFAULT_POLICY, RULES, validate } from "./index.js";
import { LIMITS } from "./shell/trace.js";

const shortened = (text) => (text.length > 80 ? `${text.slice(0, 12)}…` : text);
const examples = (commands) => commands.map(shortened).map(code).join("<br>");

function ruleTables() {
  const categories = [...new Set(RULES.map(({ category }) => category))];
  const sections = categories.map((category) => {
    const rows = RULES.filter((rule) => rule.category === category).map(({ id, match, notMatch, reason }) => [
      code(id),
      examples(match),
      examples(notMatch),
      reason,
    ]);
    return `### ${category} (${DEFAULT_POLICY.penalties[category]})\n\n${table(["Rule", "Blocks", "Allows", "Reason given"], rows)}`;
  });
  return sections.join("\n\n");
}

const GENERATED = {
  rules: ruleTables(),
  defaults: table(
    ["Field", "Default"],
    Object.entries(DEFAULT_POLICY)
      .filter(([field]) => field.startsWith("protected"))
      .map(([field, value]) => [code(field), code(JSON.stringify(value))]),
  ),
  limits: table(
    ["Limit", "Value", "Rule"],
    [
      ["Length (`maxLength`)", `${DEFAULT_POLICY.maxLength} UTF-16 code units`, "`too-long`"],
      ["Nesting of substitutions, blocks and wrappers", `${LIMITS.nesting} levels`, "`too-complex`"],
      ["Commands, after loops, functions and wrappers are unfolded", `${LIMITS.commands}`, "`too-complex`"],
      [
        "Expansion and matching, for each stage of the check (`maxWork`)",
        `${DEFAULT_POLICY.maxWork} units of about one character`,
        "`too-complex`",
      ],
    ],
  ),
};

test("the tables in docs/validator.md are current (update them with vitest -u)", () =>
  expectGenerated("validator.md", GENERATED));

test("the commands that the page lists as uncaught are still uncaught", () => {
  const section = readPage("validator.md")
    .split("## What static checking cannot catch")[1]
    .split("\n\nIt also")[0];
  const commands = [...section.matchAll(/^\|[^|]+\| `(.+)` \|$/gm)].map(([, text]) =>
    text.replaceAll("\\|", "|"),
  );
  expect(commands.length).toBeGreaterThan(5);
  expect(commands.filter((command) => !validate(command).allowed)).toEqual([]);
});
