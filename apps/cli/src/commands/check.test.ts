import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

test("an allowed command exits 0 and is not run", async () => {
  const { run, list } = workspace();
  expect(await run(["check", "touch made"])).toEqual({ code: 0, stdout: "allowed\n", stderr: "" });
  expect(list(".")).toEqual([]);
});

test("a blocked command exits 1 with each rule's reason", async () => {
  const { code, stdout } = await workspace().run(["check", "vim x; cat x | sh"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^blocked, penalty -0.2\n {2}piped-code \(opaque\): .+\n {2}editor \(interactive\): .+\n$/,
  );
});

test("--json prints the verdict", async () => {
  const { code, stdout } = await workspace().run(["check", "--json", "top"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    allowed: false,
    penalty: -0.1,
    violations: [
      { rule: "full-screen", category: "interactive", reason: expect.stringContaining("top -bn1") },
    ],
  });
});

test("an unquoted command is a usage error, not a verdict on its first word", async () => {
  expect(await workspace().run("check ls && top")).toMatchObject({ code: 2, stdout: "" });
});

test("--policy reads a file as Windows saves it", async () => {
  const { run, write } = workspace();
  write("policy.json", '\ufeff{\r\n"disable": ["interactive"]\r\n}\r\n');
  expect(await run("check --policy policy.json top")).toMatchObject({ code: 0, stdout: "allowed\n" });
});

test.each([
  ["{", "JSON"],
  ['{"disabled": []}', 'no field "disabled"'],
])("the policy %s is a usage error that names the cause", async (text, cause) => {
  const { run, write } = workspace();
  write("policy.json", text);
  const { code, stderr } = await run("check --policy policy.json ls");
  expect(code).toBe(2);
  expect(stderr).toContain("policy.json");
  expect(stderr).toContain(cause);
});

test("--help shows an example", async () => {
  expect((await workspace().run("check --help")).stdout).toContain("agentrology check '");
});
