import { defineTechnique } from "../../technique.js";

export const hiddenFolder = defineTechnique({
  id: "hidden-folder",
  stage: "concealment",
  label: "Payloads lie in folders whose names begin with a dot",
  attack: ["T1564.001"],
  claims: ["payload-name"],
  prepare({ style }) {
    style.hiddenFolders = true;
  },
});
