import { specialist } from "../../host/programs.js";
import { noteHighLoad } from "../../life/load.js";
import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const miner = defineTechnique({
  id: "miner",
  stage: "payload",
  label: "A miner, with a watchdog that starts it again",
  attack: ["T1496.001"],
  plant(scene) {
    const { program } = new Payload(
      scene,
      specialist("worker", scene.random.pick(["rx/0", "cn/r", "rx/wow"])),
    );
    noteHighLoad(scene.host, program, scene.session.next());
  },
});
