import { expect, test } from "vitest";
import { code, expectGenerated, readPage, table } from "../../../scripts/docs.fixture.mjs";
import { DEFAULT_POLICY, RULES, validate } from "./index.js";
import { LIMITS } from "./shell/trace.js";

const shortened = (text) => (text.length > 80 ? `${text.slice(0, 12)}…` : text);

function ruleTables() {
  const categories = [...new Set(RULES.map(({ category }) => category))];
  const sections = categories.map((category) => {
    const rows = RULES.filter((rule) => rule.category === category).map(({ id, match, notMatch }) =>
      [id, shortened(match[0]), notMatch[0]].map(code),
    );
    return `### ${category} (penalty ${DEFAULT_POLICY.penalties[category]})\n\n${table(["Rule", "Blocks", "Allows"], rows)}`;
  });
  return sections.join("\n\n");
}

const GENERATED = {
  rules: ruleTables(),
  limits: `A command is blocked past ${DEFAULT_POLICY.maxLength} characters (\`maxLength\`), ${LIMITS.nesting} levels of nesting, ${LIMITS.commands} commands once loops are unfolded, or about ${DEFAULT_POLICY.maxWork} characters of expanding and matching (\`maxWork\`).`,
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
