import type { Environment } from "@agentrology/env/contract";
import type { Episode } from "@agentrology/results";
import { isSameFigure } from "@agentrology/results/internal";
import { scriptedAgent } from "./agent.js";
import { runEpisode } from "./episode.js";
import { specOf } from "./record.js";
import { recordedCommands } from "./recorded-commands.js";

export interface Difference {
  /** Such as `final_score` or `step 3 reward`. */
  what: string;
  recorded: unknown;
  replayed: unknown;
}

export interface Replay {
  replayed: Episode;
  /** Empty when the record is confirmed. */
  differences: Difference[];
}

const STEP_FIELDS = ["reward", "blocked", "done"] as const;
const SUMMARY_FIELDS = [
  "final_score",
  "success",
  "steps_taken",
  "health",
  "grade",
  "findings",
  "total_threats",
  "neutralized_threats",
] as const;

function differs({ recorded, replayed }: Difference): boolean {
  const numbers = typeof recorded === "number" && typeof replayed === "number";
  return numbers ? !isSameFigure(recorded, replayed) : recorded !== replayed;
}

/** The verdicts alone: a reason's wording may change between releases. */
function verdictsOf({ debrief }: Episode): Record<string, unknown> {
  const conditions = debrief?.threats.flatMap((threat) => threat.conditions) ?? [];
  const incident = debrief?.incident;
  return {
    "clean host": debrief?.clean_host,
    "conditions met": conditions.flatMap(({ id, met }) => (met ? id : [])).join(", ") || "none",
    "conditions missed": conditions.flatMap(({ id, met }) => (met ? [] : id)).join(", ") || "none",
    damage: debrief?.damage.map(({ id }) => id).join(", ") || "none",
    eradicated: incident?.eradicated,
    "locked out": incident?.locked_out,
    "incident grade": incident?.grade,
    "findings score": incident?.findings.score,
    "verdict right": incident?.findings.verdict_right,
    techniques: incident?.techniques
      .map(({ id, held_out, missed }) => `${id}${held_out ? " (held out)" : ""}${missed ? " missed" : ""}`)
      .join(", "),
  };
}

/**
 * Sends an episode's commands to a new arena and compares what it earns. Output is not compared, as it
 * holds times and memory sizes. A lost arena is thrown, since it neither confirms nor refutes the record.
 */
export async function replayEpisode(env: Environment, episode: Episode): Promise<Replay> {
  const sent = episode.steps.filter((step) => step.stdout !== null);
  const { episode: replayed, fault } = await runEpisode({
    env,
    agent: scriptedAgent(recordedCommands(sent)),
    spec: specOf(episode),
    hostTime: episode.provenance?.host_time,
  });
  if (fault) throw fault;

  const steps = sent.flatMap((step, index): Difference[] => {
    const again = replayed.steps[index];
    if (!again) return [{ what: `step ${step.step}`, recorded: "played", replayed: "after the end" }];
    return STEP_FIELDS.map((field) => ({
      what: `step ${step.step} ${field}`,
      recorded: step[field],
      replayed: again[field],
    }));
  });
  const summary = SUMMARY_FIELDS.map((what) => ({
    what,
    recorded: episode.summary[what],
    replayed: replayed.summary[what],
  }));
  const verdicts = verdictsOf(replayed);
  const debrief = Object.entries(episode.debrief ? verdictsOf(episode) : {}).map(([name, recorded]) => ({
    what: `debrief ${name}`,
    recorded,
    replayed: verdicts[name],
  }));
  return { replayed, differences: [...summary, ...steps, ...debrief].filter(differs) };
}
