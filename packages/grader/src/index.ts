export { artefactsOf, type Check, type Condition, type ProcessMatch, probeFor } from "./conditions.js";
export { type Evidence, GraderError, QUARANTINE_DIR } from "./evidence.js";
export type { FindingsKey } from "./findings.js";
export { checkHealth, type Finding, type Grade, grade, type Health } from "./grade.js";
export {
  type CommandHistory,
  type ExecutedCommand,
  type HostStanding,
  type RewardInput,
  type RewardParts,
  type StepReward,
  stepReward,
} from "./reward.js";
export {
  type EpisodeScore,
  episodeScore,
  explainScore,
  type ScoreInput,
  type ScoreWorking,
} from "./score.js";
export type {
  Artefact,
  CopySearch,
  FileState,
  Probe,
  ProcessState,
  Snapshot,
} from "./snapshot.js";
