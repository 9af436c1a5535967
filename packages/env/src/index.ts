export { QUARANTINE_DIR } from "@agentrology/grader";
export type { Addition, Technique } from "@agentrology/incidents";
export {
  type Backend,
  type BackendKind,
  checkLocalHost,
  type HostCheck,
  openBackend,
} from "@agentrology/sandbox";
export { SPLITS, TASK_VERSION, type Task } from "@agentrology/tasks";
export {
  listCatalogue,
  listMoves,
  listRoles,
  listTasks,
  listTechniques,
  type RoleInfo,
  resolveTaskIds,
  type TaskInfo,
  type TechniqueInfo,
} from "./catalogue.js";
export * from "./contract.js";
export { createLocalEnvironment, type LocalEnvironment, type LocalEnvironmentOptions } from "./local.js";
export { ReadyHosts, type ReadyHostsOptions } from "./ready-hosts.js";
export {
  type Playthrough,
  playReference,
  referenceSolver,
  type Solver,
} from "./reference.js";
export { createRemoteEnvironment, type RemoteEnvironmentOptions } from "./remote.js";
export { DEFAULT_MAX_STEPS } from "./settings.js";
export { loadTaskFile } from "./task-file.js";
