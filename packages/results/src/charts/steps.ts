import { groupBy } from "../group.js";
import type { Board } from "../report.js";
import {
  bottomAxis,
  type ChartOptions,
  chart,
  element,
  linearScale,
  seriesColour,
  shorten,
  text,
  tooltip,
  WIDTH,
} from "./svg.js";

const LEFT = 90;
const BAR_HEIGHT = 13;
const TASK_GAP = 10;
const LEGEND_TOP = 42;
const LEGEND_ROW_HEIGHT = 18;

function legend(board: Board, options: ChartOptions): string[] {
  return board.rows.map((row, index) => {
    const x = 12 + (index % 2) * (WIDTH / 2);
    const y = LEGEND_TOP + Math.floor(index / 2) * LEGEND_ROW_HEIGHT;
    const swatch = element("rect", {
      x,
      y: y - 5,
      width: 10,
      height: 10,
      fill: seriesColour(index, options),
    });
    return swatch + text(shorten(row.model, 48), x + 16, y);
  });
}

/** Mean steps on each task, with a bar for each model. A pale bar marks a task that was never solved. */
export function stepsChart(board: Board, options: ChartOptions = {}): string {
  const bars = board.rows
    .flatMap(({ model, tasks }, series) => tasks.map((task) => ({ ...task, model, series })))
    .filter((bar) => bar.mean_steps !== null)
    .sort((a, b) => a.task.localeCompare(b.task, "en"));
  const longest = bars.reduce((most, bar) => Math.max(most, bar.mean_steps ?? 0), 1);
  const scale = linearScale(0, longest, LEFT, WIDTH - 50);
  const top = LEGEND_TOP + Math.ceil(board.rows.length / 2) * LEGEND_ROW_HEIGHT;

  const marks: string[] = [];
  let y = top;
  for (const [task, taskBars] of groupBy(bars, (bar) => bar.task)) {
    marks.push(text(shorten(task, 12), LEFT - 8, y + (taskBars.length * BAR_HEIGHT) / 2, "end"));
    for (const bar of taskBars) {
      const steps = bar.mean_steps ?? 0;
      const end = scale.position(steps);
      const box = { x: LEFT, y, width: end - LEFT, height: BAR_HEIGHT - 2 };
      const paint = { fill: seriesColour(bar.series, options), "fill-opacity": bar.solved > 0 ? 1 : 0.35 };
      const note = tooltip(`${bar.model} on ${task}: ${bar.solved} of ${bar.scored} solved`);
      marks.push(element("rect", { ...box, ...paint }, note), text(steps.toFixed(1), end + 4, y + 5));
      y += BAR_HEIGHT;
    }
    y += TASK_GAP;
  }

  const parts = [...legend(board, options), ...bottomAxis(scale, top, y, String), ...marks];
  return chart(`Mean steps, pale if never solved (${board.title})`, y + 30, parts, options);
}
