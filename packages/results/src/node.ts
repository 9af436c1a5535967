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
  fileNamePart,
  type ResumedRun,
  type RunWriter,
  resumeRunFile,
} from "./files/write.js";
