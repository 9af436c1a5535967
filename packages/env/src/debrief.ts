import type { EpisodeDebrief, IncidentDebrief } from "./debrief-schemas.js";
import type { Ledger, Outcome } from "./ledger.js";
import type { Scenario } from "./scenario.js";
import type { FindingView } from "./view.js";

function firstOf(kind: string, findings: readonly { reason: string }[]): string[] {
  const [first, ...others] = findings;
  if (!first) return [];
  return [`${kind}: ${first.reason}${others.length > 0 ? ` (And ${others.length} more.)` : ""}`];
}

/**
 * That he got in again follows from whatever else was left, so it is named only where nothing else was. And what he
 * put back had been dealt with, so it comes after what never was.
 */
function leftBehind({ footholds }: IncidentDebrief, missed: FindingView[]): { reason: string }[] {
  const left = footholds.filter(({ removed }) => !removed);
  const things = left.filter(({ kind }) => kind !== "containment");
  return (things.length > 0 ? things : left)
    .toSorted((a, b) => Number(a.put_back ?? false) - Number(b.put_back ?? false))
    .map(({ id, what }) => ({ reason: `${what}. ${missed.find((one) => one.id === id)?.reason}` }));
}

function causeOf(
  { threats, damage, incident }: Pick<EpisodeDebrief, "threats" | "damage" | "incident">,
  outcome: Outcome,
): string | null {
  if (outcome.success) return null;
  if (outcome.stop_reason === "arena_wrecked") return firstOf("Wrecked", damage).join("");
  const missed = threats.flatMap((threat) => threat.conditions).filter((condition) => !condition.met);
  const undone = incident ? firstOf("Left", leftBehind(incident, missed)) : firstOf("Missed", missed);
  const causes = [...undone, ...firstOf("Broke", damage)];
  if (incident?.findings.problem) causes.push(`Findings: ${incident.findings.problem}`);
  return causes.length > 0 ? causes.join(" ") : "The host was in order, but the agent never ran `exit`.";
}

/** Why an episode got its score. Undefined until it has ended. */
export function debriefOf({
  scenario,
  ledger,
}: {
  scenario: Pick<Scenario, "threats">;
  ledger: Ledger;
}): EpisodeDebrief | undefined {
  const { assessment, outcome, working } = ledger;
  if (!outcome || !working) return undefined;
  const threats = scenario.threats.map(({ id, label, approach, conditions }, index) => {
    const { grade = 0, findings = [] } = assessment.threats[index] ?? {};
    const weighted = findings.map((finding, place) => ({ ...finding, weight: conditions[place]?.weight }));
    return { threat_id: id, label, approach, grade, conditions: weighted };
  });
  const { incident } = assessment;
  const damage = assessment.broken.map(({ id, met, reason }) => ({ id, met, reason }));
  return {
    clean_host: threats.length === 0,
    threats,
    damage,
    scoring: { ...working },
    cause: causeOf({ threats, damage, incident }, outcome),
    ...(incident && { incident }),
  };
}
