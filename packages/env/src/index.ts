export type { Addition, Technique } from "@agentrology/incidents";
export { LEVELS, type Level } from "@agentrology/incidents/internal/curriculum";
export { type Backend, type BackendKind, openBackend } from "@agentrology/sandbox";
export { SPLITS, type Task } from "@agentrology/tasks";
export {
  listCatalogue,
  listMoves,
  listRoles,
  listTasks,
  listTechniques,
  type RoleInfo,
  type TaskInfo,
  type TechniqueInfo,
} from "./catalogue.js";
export type * from "./contract.js";
export { Curriculum, type CurriculumOptions } from "./curriculum.js";
export { EnvError } from "./environment.js";
export { createLocalEnvironment, type LocalEnvironment, type LocalEnvironmentOptions } from "./local.js";
export { ReadyHosts, type ReadyHostsOptions } from "./ready-hosts.js";
export {
  type Playthrough,
  playReference,
  referenceGuide,
} from "./reference.js";
export { createRemoteEnvironment, type RemoteEnvironmentOptions } from "./remote.js";
export { type Additions, loadAdditions } from "./task-file.js";
