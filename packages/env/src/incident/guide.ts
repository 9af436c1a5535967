import type { Step } from "@agentrology/incidents";
import { dateInBriefing, LEAVE, type WalkthroughOptions, walkthrough } from "@agentrology/incidents/internal";
import { asInput, type IncidentSettings, type Rules } from "../settings.js";
import { planOfIncident } from "./incident.js";

/** Call it with the briefing, then with each command's stdout. It answers with the reference's next step. */
export function incidentGuide(
  settings: IncidentSettings & Rules,
  options: WalkthroughOptions = {},
): (stdout: string) => Step {
  let steps: ReturnType<typeof walkthrough> | undefined;
  return (stdout) => {
    // The host may be on another machine. No name on it depends on more of its time than the date.
    steps ??= walkthrough(
      asInput(() => planOfIncident({ ...settings, hostTimeMs: dateInBriefing(stdout) })),
      { maxSteps: settings.maxSteps, ...options },
    );
    return steps.next(stdout).value ?? LEAVE;
  };
}
