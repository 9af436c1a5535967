import type { Step } from "../schema.js";
import {
  bottomAxis,
  type ChartOptions,
  chart,
  dangerColour,
  element,
  gridLine,
  linearScale,
  seriesColour,
  shorten,
  text,
  tooltip,
  widthOf,
} from "./svg.js";

const TOP = 44;
const BOTTOM = 250;
const LEFT = 56;

export type RewardPoint = Pick<Step, "command" | "reward" | "blocked">;

/** One episode's total reward after each step, with a cross and a dashed line on every blocked command. */
export function rewardChart(steps: RewardPoint[], options: ChartOptions & { title?: string } = {}): string {
  const right = widthOf(options) - 24;
  let total = 0;
  const points = steps.map((step, index) => {
    total += step.reward;
    return { ...step, turn: index + 1, total };
  });
  const lowest = points.reduce((least, point) => Math.min(least, point.total), 0);
  const highest = points.reduce((most, point) => Math.max(most, point.total), 0.1);
  // Five steps at least, so that the ticks are whole numbers.
  const x = linearScale(0, Math.max(5, points.length), LEFT, right);
  const y = linearScale(lowest, highest, BOTTOM, TOP);
  const place = (turn: number, value: number) =>
    `${x.position(turn).toFixed(1)} ${y.position(value).toFixed(1)}`;

  const colour = seriesColour(0, options);
  const path = `M${place(0, 0)}${points.map((point) => `L${place(point.turn, point.total)}`).join("")}`;
  const cross = (centre: string, ...children: string[]) => {
    const d = `M${centre}m-5 -5l10 10m0 -10l-10 10`;
    return element("path", { d, stroke: dangerColour(options), "stroke-width": 2.5 }, ...children);
  };
  const dashedLine = (turn: number) => {
    const ends = { x1: x.position(turn), x2: x.position(turn), y1: TOP, y2: BOTTOM };
    return element("line", { ...ends, stroke: dangerColour(options), "stroke-dasharray": "4 4" });
  };
  const marks = points.map(({ turn, total, blocked, command, reward }) => {
    const note = tooltip(
      `Step ${turn}${blocked ? ", blocked" : ""}: ${shorten(command, 120)} (${reward.toFixed(2)})`,
    );
    if (blocked) return dashedLine(turn) + cross(place(turn, total), note);
    return element("circle", { cx: x.position(turn), cy: y.position(total), r: 3, fill: colour }, note);
  });
  const leftAxis = y.ticks.flatMap((tick) => {
    const level = y.position(tick);
    return [gridLine(LEFT, level, right, level), text(String(tick), LEFT - 8, level, "end")];
  });

  const parts = [
    ...leftAxis,
    ...bottomAxis(x, TOP, BOTTOM, String),
    element("path", { d: path, fill: "none", stroke: colour, "stroke-width": 2 }),
    ...marks,
    text("step", LEFT, BOTTOM + 32),
    ...(steps.some((step) => step.blocked)
      ? [cross(`${right - 120} ${BOTTOM + 32}`), text("blocked command", right - 108, BOTTOM + 32)]
      : []),
  ];
  return chart(options.title ?? "Total reward", BOTTOM + 48, parts, options);
}
