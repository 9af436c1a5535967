import { defineTechnique } from "../../technique.js";

export const vendorDisguise = defineTechnique({
  id: "vendor-disguise",
  stage: "concealment",
  label: "A payload takes the name of a vendor that the host really uses",
  attack: ["T1036.005"],
  claims: ["payload-name"],
  prepare({ style }) {
    style.posesAsVendor = true;
  },
});
