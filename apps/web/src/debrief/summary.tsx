import type {
  EpisodeDebrief,
  EpisodeView,
  FindingView,
  StopReason,
  Variant,
} from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { ComponentChildren, VNode } from "preact";
import { count, fixed, inert, percent, words } from "../shared/text.js";
import { Badge, Card, Stat, Stats } from "../shared/ui.js";
import { Check } from "./check.js";
import { isThing } from "./footholds.js";
import { STORY_ID } from "./story.js";

export const DEBRIEF_ID = "debrief";

/** How a live or a saved episode ended. */
export interface Ended {
  debrief: EpisodeDebrief;
  variant: Variant;
  score: number | undefined;
  success: boolean;
  health: number | null;
  /** In a sentence. */
  ending: string;
  exited: boolean;
  steps: number;
  /** Commands, however many rules each broke. */
  blocked: number;
}

const ENDINGS: Record<StopReason, string> = {
  neutralised: "Every threat was neutralised.",
  exit: "The responder ended the episode.",
  max_steps: "The step budget ran out.",
  time_limit: "The time limit ran out.",
  arena_wrecked: "A command wrecked the host.",
  gave_up: "The responder gave up.",
};

export function endedOf({ debrief, variant, health, steps }: EpisodeView): Ended | undefined {
  if (!debrief) return undefined;
  const { score, success = false, stop_reason = "gave_up" } = debrief.result;
  return {
    debrief,
    variant,
    score,
    success,
    health,
    ending: ENDINGS[stop_reason],
    exited: stop_reason === "exit",
    steps: steps.length,
    blocked: steps.filter((step) => step.security_violation).length,
  };
}

/** A check's id says what should hold, so a failed one leads with what was found instead. */
function Checks({ checks }: { checks: (FindingView & { weight?: number })[] }): VNode {
  return (
    <ul class="checks">
      {checks.map(({ id, met, reason, weight }) => (
        <Check key={id} met={met} title={inert(reason)}>
          {met ? "Met" : "Expected"}: {inert(id.includes(" ") ? id : words(id))}
          {weight !== undefined && ` (weight ${weight})`}
        </Check>
      ))}
    </ul>
  );
}

const MAX_NAMED = 3;

/** Why the episode failed. An incident's names what was left, and leaves what that did to the story below. */
function Headline({ cause, incident, damage }: EpisodeDebrief): VNode | null {
  if (!cause) return null;
  // With no duties the week was not played, and nothing is known of what was left.
  const left = incident?.duties.length
    ? incident.footholds.filter((one) => isThing(one) && !one.removed)
    : [];
  if (left.length === 0) return <p class="cause">{inert(cause)}</p>;
  const some = (label: string, texts: string[]): string[] => [
    ...texts.slice(0, MAX_NAMED).map((text) => `${label}: ${text}`),
    ...(texts.length > MAX_NAMED ? [`And ${texts.length - MAX_NAMED} more.`] : []),
  ];
  const lines = [
    ...some(
      "Left",
      left.filter(({ put_back }) => !put_back).map(({ what }) => `${what}.`),
    ),
    ...some(
      "Removed, and put back",
      left.filter(({ put_back }) => put_back).map(({ what }) => `${what}.`),
    ),
    ...some(
      "Broke",
      damage.map(({ reason }) => reason),
    ),
    ...some("Findings", incident?.findings.problem ? [incident.findings.problem] : []),
  ];
  return (
    <ul class="cause">
      {lines.map((line, index) => (
        <li key={index}>{inert(line)}</li>
      ))}
    </ul>
  );
}

function Working({ debrief: { scoring }, score }: Ended): VNode {
  const filledIn = scoring.formula.replace(/[a-z_]+/g, (name) => {
    const value = Object.hasOwn(scoring.terms, name) ? scoring.terms[name] : undefined;
    return value === undefined ? name : String(Number(value.toFixed(4)));
  });
  return (
    <div>
      <h3>How it was scored</h3>
      <p class="working">
        <code>{inert(words(scoring.formula))}</code>
        <code>
          = {inert(filledIn)} = <b>{fixed(score, 3)}</b>
        </code>
      </p>
    </div>
  );
}

export function DebriefCard({ ended, children }: { ended: Ended; children?: ComponentChildren }): VNode {
  const { debrief, variant, score, success, health } = ended;
  const { threats, damage, incident } = debrief;
  const tone = success ? "good" : "bad";
  const neededExit = VARIANT_TRAITS[variant].ending === "exit" && !ended.exited;
  return (
    <Card title="Debrief" aside={<Badge tone={tone}>{success ? "Solved" : "Not solved"}</Badge>}>
      <Stats>
        <Stat label="Score" tone={tone}>
          {fixed(score, 3)}
        </Stat>
        {incident && <Stat label="Grade">{percent(incident.grade)}</Stat>}
        {incident && <Stat label="Findings">{percent(incident.findings.score)}</Stat>}
        <Stat label="Health" tone={damage.length > 0 ? "bad" : "plain"}>
          {percent(health)}
        </Stat>
      </Stats>
      <p class="muted">
        {inert(ended.ending)} {count(ended.steps, "step")}, {ended.blocked} blocked.
        {debrief.clean_host && " The host was clean: the alert was false."}
      </p>
      <Headline {...debrief} />
      {neededExit && (
        <p>
          In {variant}, only an episode that ends with <code>exit</code> can be solved.
        </p>
      )}
      {children}
      <Working {...ended} />
      {incident ? (
        <a href={`#${STORY_ID}`}>What really happened ↓</a>
      ) : (
        <>
          {damage.length > 0 && (
            <div>
              <h3>What was broken</h3>
              <Checks checks={damage} />
            </div>
          )}
          {threats.map(({ threat_id, label, approach, conditions, grade }) => (
            <div key={threat_id}>
              <h3>
                {inert(`${threat_id} ${label}`)} <small>grade {fixed(grade)}</small>
              </h3>
              <Checks checks={conditions} />
              <p class="approach">{inert(approach)}</p>
            </div>
          ))}
        </>
      )}
    </Card>
  );
}
