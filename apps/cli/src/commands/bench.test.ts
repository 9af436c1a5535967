import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

test("bench reports every figure, and episodes leave no process behind", { timeout: 600_000 }, async () => {
  const { code, stdout } = await workspace().run(
    "bench --backend local --samples 2 --live 2 --roles shop --live-incidents 2 --live-estates 1 --soak 5 --json",
  );
  expect(code).toBe(0);
  const { figures } = JSON.parse(stdout);
  const valuesOf = (ending) => figures.filter(({ name }) => name.endsWith(ending)).map(({ value }) => value);
  expect(figures.every((figure) => Number.isFinite(figure.value))).toBe(true);
  expect(
    figures.flatMap(({ name, baseline }) => (baseline ? [[name.split(",")[0], baseline.name]] : [])),
  ).toEqual([
    ["Server ready", "node -e 0"],
    ["Cold reset", "bwrap true"],
    ["Step `true`", "bash -c true"],
    ["Step `true`", "bash -c true"],
    ["Announced reset", "bwrap true"],
    ["Reference drills", "bwrap true"],
    ["Cold reset and an instant first step", "bwrap true"],
    ["Cold reset", "bwrap true"],
    ["Step `true`", "bash -c true"],
    ["Aftermath", "bwrap true"],
    ["Announced reset", "bwrap true"],
    ["Reference incidents", "bwrap true"],
    ["Cold reset", "its machines alone, as I2"],
    ["Aftermath", "its machines alone, as I2"],
    ["Step `ssh NAME true`", "bash -c true"],
    ["Fork at step 30", "a cold reset and 30 steps"],
    ["Announced reset", "bwrap true"],
  ]);
  expect(valuesOf("still answering")).toEqual([2, 2, 1]);
  expect(valuesOf("processes")).toEqual([1, 1, 1, 1, 1]);
});
