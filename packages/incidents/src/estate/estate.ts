// The machines of one organisation, and what joins them.
import type { Random } from "@agentrology/tasks/internal";
import type { Machine } from "../model/machine.js";

export class Estate {
  /** The responder starts on the first. */
  constructor(readonly machines: readonly [Machine, ...Machine[]]) {}

  get first(): Machine {
    return this.machines[0];
  }

  chance(key: string): Random {
    return this.first.chance(`estate ${key}`);
  }

  /** Those that provide any of these. */
  providing(...needs: string[]): Machine[] {
    return this.machines.filter((machine) => needs.some((need) => machine.provides(need)));
  }

  /** Those that serve the public. */
  get sites(): Machine[] {
    return this.providing("storefront", "wordpress", "helpdesk");
  }
}
