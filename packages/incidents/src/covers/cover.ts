import type { Split } from "@agentrology/tasks";
import type { Grant, Making } from "../grants/grant.js";
import type { Step } from "../plan.js";
import type { Scene } from "../scene.js";
import { defineTechnique, FORGERY, type Technique } from "../technique.js";

/** How the intruder explains a grant of his own, and the record that exposes him. */
export interface Cover extends Pick<Technique, "label" | "attack" | "depth" | "look"> {
  id: string;
  /** Has `make` act under a false name and time. Returns what it made, and the look that shows the lie. */
  forge<Made>(scene: Scene, make: (making: Making) => Made): [made: Made, doubt: Step];
}

export function covered(cover: Cover, grant: Grant, split?: Split): Technique {
  return defineTechnique({
    id: `${cover.id}-${grant.id}`,
    stage: grant.stage,
    label: `${grant.label}, ${cover.label}`,
    attack: [...grant.attack, ...cover.attack],
    split,
    depth: cover.depth,
    look: cover.look,
    needs: grant.needs,
    claims: [FORGERY, ...(grant.claims ?? [])],
    plant(scene) {
      const [disown, doubt] = cover.forge(scene, grant.prepare(scene.host, scene.random));
      disown(scene, doubt);
    },
  });
}
