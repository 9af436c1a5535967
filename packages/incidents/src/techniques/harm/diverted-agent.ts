import { addTimedScript } from "../../life/vendor-move.js";
import { defineTechnique } from "../../technique.js";
import { divert, mustRestoreAddress } from "./diversion.js";

export const divertedAgent = defineTechnique({
  id: "diverted-agent",
  stage: "harm",
  label: "An honest program is made to report to him",
  attack: ["T1554", "T1020"],
  depth: 1,
  claims: ["program-address"],
  plant(scene) {
    const { host, random, technique } = scene;
    const addOn = addTimedScript(host, random, random.int(11, 60), { key: technique });
    divert(scene, addOn);
    mustRestoreAddress(
      scene,
      addOn,
      `Check that ${addOn.program.name} still reports to the address which staff wrote down.`,
    );
  },
});
