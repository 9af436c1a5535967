// The browser-safe entry: schemas and types, with no arena behind them.

export type { Dials } from "@agentrology/incidents/internal/tiers";
export { MAX_COMMAND_LENGTH } from "./command-length.js";
export {
  debriefSchema,
  type EpisodeDebrief,
  type IncidentDebrief,
  incidentDebriefSchema,
} from "./debrief-schemas.js";
export { dialsSchema, tidyDials } from "./dials.js";
export { EnvError, type EnvErrorCode, type Environment } from "./environment.js";
export {
  type Action,
  type AnnounceResult,
  actionSchema,
  announcementSchema,
  announceResultSchema,
  forkRequestSchema,
  forkResultSchema,
  metadataSchema,
  type Observation,
  observationSchema,
  type Provenance,
  provenanceSchema,
  type ResetOptions,
  type RewardBreakdown,
  resetOptionsSchema,
  rewardBreakdownSchema,
  type State,
  type StepMetadata,
  type StepResult,
  type StopReason,
  stateSchema,
  stepResultSchema,
  stopReasonSchema,
  type ThreatStatus,
  type TranscriptStep,
  type Variant,
  type Violation,
  variantSchema,
  violationSchema,
} from "./schemas.js";
export { INCIDENT_IDS } from "./variants.js";
export type { Debrief, EpisodeView, FindingView, StepView, ThreatView } from "./view.js";
