import { type Board, formatHeadline, type Report, type TaskRow } from "@agentrology/results";
import { describePlace, describeSuite } from "@agentrology/results/internal";
import { paint, print, safeLine } from "../shared/output.js";
import { type Column, printTable } from "../shared/table.js";
import {
  MISS_COLUMNS,
  missRows,
  modelColumns,
  nameOf,
  statisticsColumns,
  taskColumns,
  taskRows,
} from "./columns.js";

export async function printReport({ boards }: Report): Promise<void> {
  for (const [index, board] of boards.entries()) {
    if (index > 0) print();
    print(paint("cyan", safeLine(board.title)));
    if (board.about) print(safeLine(board.about));
    await printTable(modelColumns(board), board.rows);
    print();
    await printTable(taskColumns(board), taskRows(board));
    const misses = missRows(board);
    if (misses.length === 0) continue;
    print();
    await printTable(MISS_COLUMNS, misses);
  }
}

/** The table that ends a run: a row for each task, and one for them all. */
export async function printRunBoard(board: Board): Promise<void> {
  const columns: Column<TaskRow>[] = [
    {
      header: "Task",
      value: (row) => row.task,
      style: (row) => (row.solved === row.episodes ? "green" : undefined),
    },
    ...statisticsColumns(board),
  ];
  for (const row of board.rows) {
    print(`\n${paint("cyan", safeLine(`${nameOf(row)}: ${describePlace(board)}`))}`);
    if (board.about) print(safeLine(board.about));
    await printTable(columns, [...row.tasks, { ...row, task: "All" }]);
  }
}

/** The line to quote, for each row of a suite. */
export function printHeadlines({ suite, rows }: Board): void {
  for (const { headline } of rows) {
    if (!suite || !headline) continue;
    const { figure, interval } = formatHeadline(headline);
    const line = interval
      ? `Headline: ${figure} (95% interval ${interval}) on ${describeSuite(suite)}`
      : `No headline yet: ${headline.missing} of ${headline.hosts} hosts have no score. They allow ${figure}.`;
    print(`\n${paint("bold", safeLine(line))}`);
  }
}
