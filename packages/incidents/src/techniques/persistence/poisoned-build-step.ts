import { gitOf } from "../../services/forge/state.js";
import { defineTechnique } from "../../technique.js";
import { addBuildStep } from "./build-step.js";

export const poisonedBuildStep = defineTechnique({
  id: "poisoned-build-step",
  stage: "persistence",
  label: "A step in the product's build script",
  attack: ["T1677"],
  needs: ["runner"],
  starts: { honestPurpose: "announce each build" },
  plant: (scene) => addBuildStep(scene, gitOf(scene.host).product, "build.sh"),
});
