// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { Session } from "../../host/session.js";
import { MINUTE_MS } from "../../host/time.js";
import { stepOn } from "../remote.js";
import { presentStaff } from "../ties/habits.js";
import { callOut, comeInFrom, trailOfCall } from "./by-ssh.js";
import type { Move } from "./move.js";

export const forwardedAgent: Move = {
  id: "forwarded-agent",
  label: "He borrows the SSH agent of someone who is logged in",
  attack: ["T1563.001"],
  split: "test",
  routes(estate) {
    // A bastion forwards no agent.
    const from = estate
      .chance("forwarded agent")
      .pick(estate.machines.filter((host) => !host.provides("jump-host")));
    const random = from.chance("agent's owner");
    return from.siblings.map((to) => ({
      from,
      to,
      depart(session) {
        const [person] = presentStaff(estate);
        const own = new Session(from, random, person, session.now - random.int(3, 40) * MINUTE_MS);
        own.logIn(person.desk, person.keys.desktop).type("ssh-add -l");
        const timeMs = callOut(
          session,
          person.name,
          to,
          `-o IdentityAgent=/tmp/ssh-${random.token(10)}/agent.${random.int(3000, 90_000)} `,
        );
        own.waitUntil(timeMs + random.int(2, 30) * MINUTE_MS);
        own.close();
        return timeMs;
      },
      arrive(scene, losses) {
        const [person] = presentStaff(estate);
        const story = `While ${person.name} was logged in to ${from.name} with a forwarded agent, he used it to log in as ${person.name}. The key never left the desk.`;
        comeInFrom(scene, from, person, person.keys.desktop, story);
        losses.borrowed.push(person.keys.desktop);
      },
      trail: () => [
        ...trailOfCall(from, to, presentStaff(estate)[0].name),
        stepOn(from, {
          command: `last ${presentStaff(estate)[0].name} | head -n 20`,
          reason: `See when ${presentStaff(estate)[0].name} was logged in here, since root can use a forwarded agent.`,
        }),
      ],
    }));
  },
};
