import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

const PAGE = readFileSync(new URL("../../../../docs/writing-a-task.md", import.meta.url), "utf8");
const EXAMPLE = /```js\n(.*?)```/s.exec(PAGE)[1];

test("the task in docs/writing-a-task.md passes by the commands there", { timeout: 600_000 }, async () => {
  const { write, run } = workspace();
  write("ransom.mjs", EXAMPLE);
  const [audit, play] = [...PAGE.matchAll(/^npm start -- (.*)/gm)].map(([, args]) => args);
  expect(await run(audit)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/RANSOM +1\/1 +3\/3 +3\/3[\s\S]*Passed/),
  });
  expect(await run(play)).toMatchObject({ code: 0, stdout: expect.stringContaining("[END] success=true") });
  expect(JSON.parse((await run("tasks --json --task-file ransom.mjs")).stdout).at(-1).id).toBe("RANSOM");
});

test("a task whose solution falls short fails the audit", { timeout: 600_000 }, async () => {
  const { write, run } = workspace();
  write("short.mjs", EXAMPLE.replace(" ${settings.NOTE}", ""));
  const { code, stdout } = await run("audit --task-file short.mjs --seeds 1");
  expect([code, stdout]).toEqual([1, expect.stringContaining("classic seed 0, disguised seed 0")]);
});

test.each([
  ["export const task = 1;", "no default export"],
  ["export default {", "Unexpected end of input"],
  [EXAMPLE.replace("0.4", "0.5"), "add up to 1"],
  [EXAMPLE.replace('"RANSOM"', '"T01"'), "Two tasks have the id T01"],
])("a faulty task file is refused with the cause (%#)", async (source, cause) => {
  const { write, run } = workspace();
  write("bad.mjs", source);
  const { code, stderr } = await run("tasks --task-file bad.mjs");
  expect([code, stderr]).toEqual([2, expect.stringMatching(`Cannot load tasks from bad.mjs: .*${cause}`)]);
});

test("an audit that plays no shortcut does not vouch for them", async () => {
  const { code, stdout } = await workspace().run("audit --task-ids T01 --seeds 1 --shortcut-seeds 0");
  expect(code).toBe(0);
  expect(stdout).toContain("Passed: every task is solvable, but no shortcut was played.");
});
