import type { Condition } from "@agentrology/grader";

export type Variant = "classic" | "disguised" | "blind";

export type PlanFile = ({ content: string; append?: boolean } | { copyOf: string } | { moveFrom: string }) & {
  path: string;
  mode?: number;
  ageSeconds?: number;
  /** Removed once the processes have started. */
  transient?: boolean;
};

export interface PlanProcess {
  argv: string[];
  origin: string;
  cwd?: string;
}

export interface PlannedThreat {
  taskId: string;
  conditions: Condition[];
}

/** All that an episode's host is made of, and all that it is judged by. */
export interface Plan {
  briefing: string;
  files: PlanFile[];
  processes: PlanProcess[];
  /** Empty on a clean host. */
  threats: PlannedThreat[];
  health: Condition[];
  /** Crontab entries run while this holds. */
  cronRuns: Condition;
}

export class TaskError extends Error {
  override readonly name = "TaskError";

  constructor(
    readonly code: "INVALID_TASK" | "UNKNOWN_TASK",
    message: string,
  ) {
    super(message);
  }
}
