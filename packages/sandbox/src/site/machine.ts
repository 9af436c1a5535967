import type { SiteArena } from "./site-arena.js";

/** A program that the agent left talking to the outside would otherwise be waited for without end. */
const MAX_SETTLE_ROUNDS = 6;

/** One of a site's hosts, and the outside as far as that host has called it. */
export class SiteMachine {
  private eventsHeard = 0;

  constructor(
    readonly name: string,
    readonly address: string,
    readonly host: SiteArena,
    readonly outside: SiteArena,
  ) {}

  /** Returns when the host rests, and is waiting for nothing that the outside has yet to say. */
  async settle(): Promise<void> {
    for (let round = 0; round < MAX_SETTLE_ROUNDS; round++) {
      await this.host.settle();
      const before = this.eventsHeard;
      this.eventsHeard = (await this.outside.hear()).events;
      if (this.eventsHeard === before) return;
    }
  }

  /** Wakes each program that holds a connection to the outside, and returns when the host rests again. */
  async answerPeers(): Promise<void> {
    // The host can be in the middle of an exchange only if the outside has heard something since the last rest.
    if ((await this.outside.hear()).events !== this.eventsHeard) await this.settle();
    await this.outside.answer();
    await this.settle();
  }
}
