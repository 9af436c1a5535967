import type { Backend, ExecResult } from "@agentrology/sandbox";
import type { Plan } from "@agentrology/tasks";
import type { Assessment } from "./assessor.js";
import type { Clock } from "./clock.js";
import type { StepView } from "./view.js";

/** One thing to be dealt with: a drill, or a technique of an incident. */
export interface Threat {
  id: string;
  label: string;
  difficulty: string;
  severity: string;
  /** How a responder finds and removes it. */
  approach: string;
  conditions: readonly { id: string; weight?: number }[];
}

/** What a host is compared with its fork by. No list has an order. */
export type HostState = Record<"processes" | "listening ports" | "files", string[]>;

/** A planted host, as an episode plays it. Drills and incidents differ only behind this. */
export interface Scenario {
  readonly briefing: string;
  /** Empty on a clean host. */
  readonly threats: readonly Threat[];
  /** A drill's plan, from which its `shaped` reward is worked out. */
  readonly drill?: Plan;
  readonly clock: Clock;
  /** For a host that is finished while the briefing is read. The first step waits for it. */
  readonly finished?: Promise<void>;
  initial(): Assessment;
  /** Runs the command, if there is one, and lets a step's time pass. */
  step(command?: string): Promise<ExecResult | undefined>;
  /** Where the host stands now, as far as that can be told without ending the episode. */
  assess(final: boolean): Promise<Assessment>;
  /** The verdict, given the last assessment and all that the agent has seen. */
  conclude(last: Assessment, steps: readonly StepView[]): Promise<Assessment>;
  /** It changes nothing on the host. */
  state(): Promise<HostState>;
  /** Called while the agent thinks. */
  prepare?(): void;
  stop?(): void;
}

/** What holds a host: an arena or a site. */
export interface Holder {
  readonly imageHash: string;
  readonly hasEnded: boolean;
  stop(): Promise<void>;
}

/** A planned host that has yet to start. */
export interface Planned<Started = Scenario> {
  /** About how much of the machine's memory the host takes while it rests. */
  readonly memoryBytes: number;
  /** `hold` gets what holds the host as soon as that exists, so that it is freed whatever fails next. */
  start(backend: Backend, hold: (holder: Holder) => void): Promise<Started>;
}
