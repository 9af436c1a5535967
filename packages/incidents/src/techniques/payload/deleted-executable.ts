// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const deletedExecutable = defineTechnique({
  id: "deleted-executable",
  stage: "payload",
  label: "A running program whose file is deleted, with a spare elsewhere",
  attack: ["T1070.004"],
  split: "test",
  claims: ["payload-language"],
  plant(scene) {
    const { host, random } = scene;
    const runFrom = `${random.pick(["/tmp", "/var/tmp", "/run/lock"])}/${host.names.token(random, 8)}`;
    new Payload(scene, { language: "compiled", holds: true, runFrom });
  },
});
