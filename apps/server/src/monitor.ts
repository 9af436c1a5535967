import type { StepResult } from "@agentrology/env/contract";
import type { Logger } from "pino";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { FAILURES, Failure } from "./errors.js";

const LATENCY_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

/** Logs and metrics. No metric is labelled by task, and no log line holds a session id. */
export class Monitor {
  readonly registry = new Registry();

  readonly sessions = new Gauge(this.named("sessions", "Open sessions"));
  readonly capacity = new Gauge(this.named("sessions_max", "The most sessions that may be open"));
  readonly resetSeconds = new Histogram({
    ...this.named("reset_duration_seconds", "Time to start an episode"),
    buckets: LATENCY_BUCKETS,
  });
  readonly stepSeconds = new Histogram({
    ...this.named("step_duration_seconds", "Time to run and grade a command"),
    buckets: LATENCY_BUCKETS,
  });
  private readonly violations = new Counter(this.named("violations_total", "Commands that were blocked"));
  private readonly episodes = new Counter({
    ...this.named("episodes_total", "Scored episodes"),
    labelNames: ["stop_reason", "success"],
  });
  private readonly errors = new Counter({
    ...this.named("errors_total", "Errors sent to clients"),
    labelNames: ["code"],
  });

  constructor(readonly log: Logger) {
    new Gauge({
      name: "process_resident_memory_bytes",
      help: "Resident memory of the server, without its arenas",
      registers: [this.registry],
      collect() {
        this.set(process.memoryUsage.rss());
      },
    });
  }

  watchUnsaved(count: () => number): void {
    new Gauge({
      ...this.named("unsaved_episodes", "Finished episodes that --record could not write yet"),
      collect() {
        this.set(count());
      },
    });
  }

  recordReset(session: string, { metadata: { ignored_options } }: StepResult): void {
    if (ignored_options) this.log.warn({ session, ignored_options }, "reset ignored unknown options");
  }

  recordResult(session: string, { observation, reward, done, metadata }: StepResult): void {
    if (observation.security_violation) this.violations.inc();
    this.log.debug({ session, step: metadata.step, reward }, "step");
    if (!done) return;
    const { step: steps, score, success, stop_reason } = metadata;
    this.episodes.inc({ stop_reason, success: String(success) });
    this.log.info({ session, steps, score, success, stop_reason }, "episode ended");
  }

  /** Counts and logs an error on its way to a client, and returns the form that the client may see. */
  recordFailure(error: unknown): Failure {
    const failure = Failure.from(error);
    const { code } = failure;
    this.errors.inc({ code });
    if (FAILURES[code].status === 500) this.log.error({ code, err: failure.cause }, "request failed");
    else this.log.debug({ code }, "request refused");
    return failure;
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `agentrology_${name}`, help, registers: [this.registry] };
  }
}
