import type { LevelRow } from "@agentrology/env/audit";
import { print } from "../shared/output.js";
import { type Column, printTable } from "../shared/table.js";

export async function printLevels(rows: LevelRow[]): Promise<void> {
  const policies = (rows[0]?.policies ?? []).map(
    ({ skill }, index): Column<LevelRow> => ({
      header: `Skill ${skill}%`,
      value: ({ policies: { [index]: policy } }) =>
        `${policy?.meanScore.toFixed(2)} ± ${policy?.spread.toFixed(2)}`,
    }),
  );
  await printTable<LevelRow>(
    [
      { header: "Level", value: (row) => row.level },
      ...policies,
      {
        header: "Verdict",
        value: (row) => (row.passed ? "ok" : "FAILS"),
        style: (row) => (row.passed ? undefined : "red"),
      },
    ],
    rows,
  );
  print(
    "\nEach cell is a scripted policy's mean score, and the standard deviation among its plays of one host.",
  );
}
