import type { Board } from "../board.js";
import { formatHeadline } from "../percent.js";
import { rowLabels } from "./labels.js";
import {
  bottomAxis,
  type ChartOptions,
  chart,
  element,
  linearScale,
  seriesColour,
  text,
  tooltip,
  widthOf,
} from "./svg.js";

const TOP = 38;
const LABEL_SHARE = 0.36;
const COUNT_WIDTH = 70;
const ROW_HEIGHT = 28;

/** A bar for each model's success rate, with its 95% interval. */
export function successChart(board: Board, options: ChartOptions = {}): string {
  const left = Math.round(widthOf(options) * LABEL_SHARE);
  const right = widthOf(options) - COUNT_WIDTH;
  const scale = linearScale(0, 1, left, right);
  const bottom = TOP + board.rows.length * ROW_HEIGHT;

  const labels = rowLabels(board, left - 12);
  const bars = board.rows.map((row, index) => {
    const y = TOP + (index + 0.5) * ROW_HEIGHT;
    const label = text(labels[index] ?? "", left - 8, y, "end");
    if (row.success_rate === null) {
      const note = row.headline ? `incomplete: ${formatHeadline(row.headline).figure}` : "no scored episode";
      return label + text(note, left + 6, y);
    }

    const width = scale.position(row.success_rate) - left;
    const low = scale.position(row.success_low ?? 0);
    const high = scale.position(row.success_high ?? 1);
    const whisker = `M${low.toFixed(1)} ${y - 4}v8m0 -4H${high.toFixed(1)}m0 -4v8`;
    return element(
      "g",
      {},
      tooltip(`${row.model}: ${row.solved} of ${row.scored} solved`),
      label,
      element("rect", { x: left, y: y - 9, width, height: 18, rx: 2, fill: seriesColour(index, options) }),
      element("path", { d: whisker, fill: "none", stroke: "currentColor" }),
      text(`${row.solved}/${row.scored}`, right + 8, y),
    );
  });

  const isCrowded = right - left < 220;
  const percentLabel = (tick: number) =>
    isCrowded && tick > 0 && tick < 1 ? "" : `${Math.round(tick * 100)}%`;
  const axis = bottomAxis(scale, TOP, bottom, percentLabel);
  return chart(`Success, with 95% intervals (${board.title})`, bottom + 30, [...axis, ...bars], options);
}
