import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const compiledDaemon = defineTechnique({
  id: "compiled-daemon",
  stage: "payload",
  label: "A compiled program that stays connected",
  attack: ["T1095", "T1041"],
  claims: ["payload-language"],
  plant: (scene) => void new Payload(scene, { language: "compiled", holds: true }),
});
