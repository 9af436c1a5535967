export type { Scene } from "./host/scene.js";
export { type Plan, TaskError, type Variant } from "./plan.js";
export { planHost, TASK_VERSION } from "./plan-host.js";
export type { Activity, KeptFile, Program, ProgramSpec } from "./programs/program.js";
export type { Responder, Steps, Suspect } from "./responder.js";
export { selectTasks } from "./select.js";
export { SPLITS, type Split } from "./splits.js";
export { dead, defineTask, deleted, disarmed, lineRemoved, type Task } from "./task.js";
