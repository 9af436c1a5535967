import type { Report } from "@agentrology/results";
import { safeLine } from "../shared/output.js";
import type { Column } from "../shared/table.js";
import { MISS_COLUMNS, missRows, modelColumns, taskColumns, taskRows } from "./columns.js";

function escapeMarkdown(text: string): string {
  return safeLine(text).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}

function table<Row>(columns: Column<Row>[], rows: Row[]): string {
  const lines = [
    columns.map((column) => column.header),
    columns.map((column) => (column.align === "right" ? "---:" : "---")),
    ...rows.map((row) => columns.map((column) => escapeMarkdown(String(column.value(row))))),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function reportAsMarkdown({ boards, warnings }: Report): string {
  const sections = boards.flatMap((board) => [
    `## ${escapeMarkdown(board.title)}`,
    ...(board.about ? [escapeMarkdown(board.about)] : []),
    table(modelColumns(board), board.rows),
    table(taskColumns(board), taskRows(board)),
    ...(missRows(board).length > 0 ? [table(MISS_COLUMNS, missRows(board))] : []),
  ]);
  const notes = warnings.map((warning) => `- ${escapeMarkdown(warning)}`).join("\n");
  return [...sections, ...(notes ? ["## Warnings", notes] : [])].join("\n\n");
}
