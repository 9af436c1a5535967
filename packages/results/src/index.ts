// The browser-safe entry. Reading and writing files is in `@agentrology/results/node`.
export { type AtifTrajectory, toAtif } from "./atif.js";
export type { Board, ModelRow, Statistics, TaskRow } from "./board.js";
export { type RewardPoint, rewardChart } from "./charts/reward.js";
export { stepsChart } from "./charts/steps.js";
export { successChart } from "./charts/success.js";
export type { ChartOptions } from "./charts/svg.js";
export type { Interval } from "./clusters.js";
export {
  type Comparison,
  compareRuns,
  type Host,
  type HostComparison,
  type Inference,
  type PairedFigures,
} from "./compare.js";
export type { BoardKind } from "./entries.js";
export type { Headline } from "./headline.js";
export type { IncidentFigures, MissRate, TechniqueRow } from "./incident-figures.js";
export { parseRun, ResultFileError } from "./parse.js";
export { formatHeadline, formatPercent } from "./percent.js";
export { buildReport, type Report, type ReportOptions } from "./report.js";
export type { SettingDifference } from "./run-differences.js";
export {
  type Checkpoint,
  type Episode,
  FORMAT_VERSION,
  type PromptSettings,
  type Run,
  type RunHeader,
  type RunSettings,
  type Step,
  type StopCode,
  type SuiteLabel,
  type Usage,
} from "./schema.js";
export { passAllK, passAtK, wilsonInterval } from "./statistics.js";
export {
  type EpisodeSummary,
  type RunSummary,
  type SummaryOptions,
  summariseRun,
} from "./summary.js";
