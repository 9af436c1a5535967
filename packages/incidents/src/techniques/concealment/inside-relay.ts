// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { APPLIANCES } from "../../life/organisation.js";
import { defineTechnique } from "../../technique.js";

export const insideRelay = defineTechnique({
  id: "inside-relay",
  stage: "concealment",
  label: "He works through one of the organisation's own machines",
  attack: ["T1090.001"],
  split: "test",
  prepare(intrusion) {
    const { host, style } = intrusion;
    const appliances = host.organisation.neighbours.filter(({ purpose }) =>
      Object.values(APPLIANCES).includes(purpose),
    );
    style.relay = host.chance("relay").pick(appliances).address;
    intrusion.address = style.relay;
  },
});
