export { Arena } from "./arena.js";
export type { Backend, BackendOptions, Connection, Ending, Hosts } from "./backend.js";
export { type CleanOptions, removeStrayArenas } from "./clean.js";
export { SandboxError, type SandboxErrorCode } from "./errors.js";
export { DEFAULT_LIMITS, type Limits } from "./limits.js";
export { checkLocalHost } from "./local/backend.js";
export type { HostCheck } from "./local/doctor.js";
export { checkLocalSites } from "./local/site.js";
export { type BackendKind, type OpenBackendOptions, openBackend } from "./open.js";
export type { ExecResult } from "./output.js";
export type { Entry, PlantedFile, PlantedProcess, Planting } from "./protocol.js";
export type { SiteMachine } from "./site/machine.js";
export type {
  Change,
  Edit,
  Greeting,
  Job,
  JobResult,
  JournalEntry,
  LinkStatus,
  NetworkRequest,
  SiteEntry,
  SiteFile,
  SiteProcess,
} from "./site/protocol.js";
export { Site } from "./site/site.js";
export type { SiteArena } from "./site/site-arena.js";
