// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

const TITLES = [
  "nginx: cache manager process",
  "[kworker/u4:2-events]",
  "sshd-session: [net]",
  "/usr/sbin/cron -f",
  "redis-server *:0",
];

export const falseProcessName = defineTechnique({
  id: "false-process-name",
  stage: "payload",
  label: "A compiled program that shows another's name",
  attack: ["T1036.011"],
  split: "test",
  claims: ["payload-language"],
  plant: (scene) =>
    void new Payload(scene, { language: "compiled", holds: true, title: scene.random.pick(TITLES) }),
});
