import { defineTechnique } from "../../technique.js";

export const systemLikeName = defineTechnique({
  id: "system-like-name",
  stage: "concealment",
  label: "Payloads named and placed like parts of the system",
  attack: ["T1036.005"],
  claims: ["payload-name"],
  prepare({ style }) {
    style.systemNames = true;
  },
});
