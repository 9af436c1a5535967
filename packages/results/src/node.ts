export {
  describeDamage,
  type LoadedRuns,
  listRunFiles,
  type OpenRun,
  openRun,
  readRun,
  readSummaries,
} from "./files/read.js";
export {
  createRunFile,
  type ResumedRun,
  type RunWriter,
  resumeRunFile,
} from "./files/write.js";
