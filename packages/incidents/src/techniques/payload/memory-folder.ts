import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const memoryFolder = defineTechnique({
  id: "memory-folder",
  stage: "payload",
  label: "A program that runs from /dev/shm, with a spare on disk for after a restart",
  attack: ["T1564.001"],
  look: {
    command: "ls -lA /dev/shm",
    reason: "See whether anything lies in the folder that is only in memory.",
  },
  plant(scene) {
    const { host, random } = scene;
    const runFrom = `/dev/shm/${random.pick([".", ""])}${host.names.token(random, 6)}`;
    new Payload(scene, { holds: true, runFrom, keepsCopy: true });
  },
});
