// Plays the chosen techniques onto a host, as one intruder's story.
import type { Composition } from "./compose.js";
import { IncidentError } from "./errors.js";
import { Intrusion, type Upstream } from "./intrusion.js";
import type { Machine } from "./model/machine.js";
import { Scene } from "./scene.js";
import { lookOf, type Technique } from "./technique.js";

/** With `upstream`, the way in is a move from that machine, and what it leaves open is the estate's business. */
export function intrude(
  host: Machine,
  { techniques, payloads }: Composition,
  upstream?: Upstream,
): Intrusion {
  const bestHidden = techniques.flatMap(({ id, depth = 0 }) => (depth >= 2 ? id : []));
  const intrusion = new Intrusion(host, payloads, bestHidden, upstream);
  const pace = host.chance("pace");
  let triggers = 0;

  const play = (technique: Technique): void => {
    const payload = technique.starts && intrusion.payloads[triggers++ % intrusion.payloads.length];
    if (payload) payload.purpose ||= technique.starts?.honestPurpose ?? "";
    const scene = new Scene(host, host.chance(`technique ${technique.id}`), technique.id, {
      get session() {
        return intrusion.session;
      },
      intrusion,
      program: payload?.program,
      looks: lookOf(technique, host),
      onTrigger: (planted) => payload?.addTrigger(planted),
    });
    const [before, payloadsBefore] = [intrusion.targets.length, intrusion.payloads.length];
    intrusion.techniques.push(technique);
    technique.plant?.(scene);
    for (const secret of host.case.stolen)
      if (!intrusion.takers.has(secret)) intrusion.takers.set(secret, technique.id);
    const mayLeaveNothing = technique.stage === "concealment" || (upstream && technique.stage === "way-in");
    if (!mayLeaveNothing && intrusion.targets.length === before)
      throw new IncidentError(`Technique ${technique.id} left nothing that must go.`);
    if (technique.stage === "payload" && intrusion.payloads.length === payloadsBefore)
      throw new IncidentError(`Technique ${technique.id} must make a \`new Payload(scene)\`.`);
  };

  for (const technique of techniques) technique.prepare?.(intrusion);
  for (const technique of techniques) {
    play(technique);
    if (host.case.tier.careful && technique.stage === "persistence" && pace.oneIn(2)) intrusion.leave();
  }
  intrusion.leave();
  return intrusion;
}
