// How much of a tier rests on any one technique.
import type { IncidentPlan, Technique } from "@agentrology/incidents";
import { FORGERY, withMoves } from "@agentrology/incidents/internal";
import { isRateOver } from "./intervals.js";

export const SHARE_LIMITS = { technique: 0.4, forgery: 0.2 };

export interface Share {
  /** A technique's id, or `any forged record`. */
  name: string;
  hosts: number;
  infected: number;
  failsAudit: boolean;
}

/** The commonest technique, then any other that is over its limit, then forged records. */
export function sharesOf(plans: Pick<IncidentPlan, "techniques">[], library: readonly Technique[]): Share[] {
  const infected = plans.filter(({ techniques }) => techniques.length > 0);
  const share = (name: string, ids: string[], limit: number): Share => {
    const hosts = infected.filter(({ techniques }) => techniques.some(({ id }) => ids.includes(id))).length;
    return { name, hosts, infected: infected.length, failsAudit: isRateOver(limit, hosts, infected.length) };
  };
  const forgeries = library.flatMap(({ id, claims }) => (claims?.includes(FORGERY) ? [id] : []));
  return [
    ...withMoves(library)
      .map(({ id }) => share(id, [id], SHARE_LIMITS.technique))
      .sort((a, b) => b.hosts - a.hosts)
      .filter(({ failsAudit }, index) => failsAudit || index === 0),
    share("any forged record", forgeries, SHARE_LIMITS.forgery),
  ];
}
