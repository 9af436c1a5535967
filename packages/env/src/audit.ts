export { type LevelRow, runCurriculumAudit } from "./audit/incidents/levels.js";
export { type IncidentAuditOptions, runIncidentAudit } from "./audit/incidents/run.js";
export type { IncidentAuditReport, IncidentRow } from "./audit/incidents/verdict.js";
export { type AuditOptions, runAudit } from "./audit/run.js";
export type {
  AuditReport,
  BaselineRow,
  ReferenceRow,
  ShortcutRow,
} from "./audit/verdict.js";
