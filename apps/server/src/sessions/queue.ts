import { Failure } from "../errors.js";
import { LIMITS } from "../limits.js";

/** Runs jobs one at a time, in order, and refuses more than a session may have waiting. */
export class Queue {
  private waiting = 0;

  constructor(private tail: Promise<unknown> = Promise.resolve()) {}

  get busy(): boolean {
    return this.waiting > 0;
  }

  /** Throws at once, not by rejecting, when the queue is full. */
  run<T>(job: () => Promise<T>): Promise<T> {
    const limit = LIMITS.queuedRequests.value;
    if (this.waiting >= limit) {
      throw new Failure("QUEUE_FULL", `This session has ${limit} unanswered requests. Wait for its replies.`);
    }
    this.waiting++;
    const result = this.tail.then(job).finally(() => this.waiting--);
    this.tail = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  async drained(): Promise<void> {
    await this.tail;
  }
}
