import { paint, print, type Style, safeLine } from "./output.js";

export interface Column<Row> {
  header: string;
  value: (row: Row) => string | number;
  align?: "left" | "right";
  style?: (row: Row) => Style | undefined;
}

/** Prints aligned columns. Cells are made safe for the terminal here. */
export async function printTable<Row>(columns: Column<Row>[], rows: readonly Row[]): Promise<void> {
  const { default: stringWidth } = await import("string-width");

  const renderedColumns = columns.map((column, index) => {
    const texts = [column.header, ...rows.map((row) => String(column.value(row)))].map(safeLine);
    const styles = ["bold" as const, ...rows.map((row) => column.style?.(row))];
    const width = texts.reduce((widest, text) => Math.max(widest, stringWidth(text)), 0);
    return texts.map((text, line) => {
      const style = styles[line];
      const cell = style ? paint(style, text) : text;
      const padding = " ".repeat(width - stringWidth(text));
      if (column.align === "right") return padding + cell;
      return index === columns.length - 1 ? cell : cell + padding;
    });
  });

  for (let line = 0; line <= rows.length; line++) {
    const cells = renderedColumns.map((column) => column[line]);
    print(cells.join("  ").trimEnd());
  }
}
