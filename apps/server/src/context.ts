import type { Addition, Task } from "@agentrology/env";
import type { Operator } from "./http/operator.js";
import type { Monitor } from "./monitor.js";
import type { Board } from "./sessions/board.js";
import type { Sessions } from "./sessions/sessions.js";
import type { EnvironmentFactory } from "./sessions/watched.js";

/** What the routes share. */
export interface ServerContext {
  sessions: Sessions;
  board: Board;
  monitor: Monitor;
  operator: Operator;
  createEnvironment: EnvironmentFactory;
  /** The user's own tasks, beside the catalogue. */
  tasks: Task[];
  techniques: Addition[];
  backend: { name: string; isolated: boolean };
  validator: boolean;
  maxSessions: number;
  benchmarkDir: string;
  web: boolean;
}
