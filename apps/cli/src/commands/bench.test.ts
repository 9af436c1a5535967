import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

test("bench reports every figure, and episodes leave no process behind", { timeout: 600_000 }, async () => {
  const { code, stdout } = await workspace().run(
    "bench --backend local --samples 2 --live 2 --soak 5 --json",
  );
  expect(code).toBe(0);
  const { figures } = JSON.parse(stdout);
  expect(figures.every((figure) => Number.isFinite(figure.value))).toBe(true);
  expect(figures.flatMap((figure) => figure.baseline?.name ?? [])).toEqual([
    "node -e 0",
    "bwrap true",
    "bash -c true",
    "bash -c true",
    "bwrap true",
  ]);
  expect(figures.filter((figure) => figure.name.endsWith("processes")).map((figure) => figure.value)).toEqual(
    [1, 1, 1, 1, 1],
  );
});
