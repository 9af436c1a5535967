// A way from one machine to another, by what he could read or change on the first.
import type { Split } from "@agentrology/tasks";
import type { Session } from "../../host/session.js";
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import type { World } from "../../world.js";
import type { Estate } from "../estate.js";
import type { Losses } from "../losses.js";

export interface Route {
  from: Machine;
  to: Machine;
  /** Writes what he does on `from` for one visit, and returns the time at which he arrives. */
  depart(session: Session, isFirst: boolean): number;
  /** Plays on `to` as a way in does, and adds to the losses what he can then use anywhere. */
  arrive(scene: Scene, losses: Losses): void;
  /** The reference's way from `from` to `to`. Each step is as it is typed on the first machine. */
  trail(): Step[];
  /** For a way that he could take again with whatever `from` holds after the week. */
  isOpen?(world: World): Promise<boolean>;
}

export interface Move {
  id: string;
  label: string;
  /** MITRE ATT&CK technique ids. */
  attack: string[];
  split?: Split;
  /** It is asked before anything is installed, so it may look only at which machines there are. */
  routes(estate: Estate): Route[];
}
