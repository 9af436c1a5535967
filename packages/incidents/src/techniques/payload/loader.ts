import { specialist } from "../../host/programs.js";
import { drawDownload } from "../../host/reports.js";
import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const loader = defineTechnique({
  id: "loader",
  stage: "payload",
  label: "A script that checks in, and then fetches its next stage",
  attack: ["T1105", "T1059.004"],
  plant(scene) {
    const { server, line } = drawDownload(scene.host, scene.random);
    new Payload(scene, { ...specialist("loader", line), server });
  },
});
