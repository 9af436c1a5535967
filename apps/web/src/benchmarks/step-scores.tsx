import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SavedEpisode, StepScore } from "../api.js";
import { type ApiError, requestLines } from "../shared/request.js";
import { stepId } from "../shared/step.js";
import { count, fixed, inert, signed } from "../shared/text.js";
import { Card, Meter, Notice, Reward } from "../shared/ui.js";
import { episodePath } from "./links.js";

const ROUNDING_ERROR = 1e-9;
/** One more step costs less than this, and is no loss worth a colour. */
const NOTABLE_CHANGE = 0.01;

interface Scoring {
  scores: StepScore[];
  state: "idle" | "running" | "done";
  error?: string;
}

function Row({ step, command, score, change }: StepScore): VNode {
  return (
    <li>
      {step === 0 ? <span class="muted">Start</span> : <a href={`#${stepId(step)}`}>Step {step}</a>}
      <span class="grow">
        <code>{step === 0 ? "(as handed over)" : inert(command)}</code>
        <Meter share={score} label="Score" />
      </span>
      <b class="number">{fixed(score, 3)}</b>
      <span class="number muted change">
        {step > 0 && (Math.abs(change) < NOTABLE_CHANGE ? signed(change) : <Reward value={change} />)}
      </span>
    </li>
  );
}

/** Worked out only on request, and only while the page is open. */
export function StepScores({ saved: { row, episode } }: { saved: SavedEpisode }): VNode | null {
  const [{ scores, state, error }, setScoring] = useState<Scoring>({ scores: [], state: "idle" });
  const isRunning = state === "running";
  const update = (changes: Partial<Scoring>): void => setScoring((last) => ({ ...last, ...changes }));

  useEffect(() => {
    if (!isRunning) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    async function read(): Promise<void> {
      for await (const score of requestLines<StepScore>(`${episodePath(row)}/scores`, {
        method: "POST",
        signal,
      }))
        setScoring((last) => ({ ...last, scores: [...last.scores, score] }));
      update({ state: "done" });
    }
    read().catch(({ message }: ApiError) => signal.aborted || update({ state: "idle", error: message }));
    return () => stop.abort();
  }, [isRunning]);

  if (!episode.provenance || row.score === null) return null;
  const last = scores.at(-1)?.score ?? row.score;
  const differs =
    state === "done" && episode.steps.at(-1)?.done && Math.abs(last - row.score) > ROUNDING_ERROR;
  const toggle = (): void =>
    isRunning ? update({ state: "idle" }) : setScoring({ scores: [], state: "running" });
  return (
    <Card
      title="Score after each step"
      aside={
        state !== "done" && (
          <button type="button" onClick={toggle}>
            {isRunning ? "Stop" : "Work it out"}
          </button>
        )
      }
    >
      <p class="muted">
        What the episode would have scored had it ended there. Each step is played again on a fresh host.
      </p>
      <ol class="rows rewards step-scores">
        {scores.map((score) => (
          <Row key={score.step} {...score} />
        ))}
      </ol>
      {isRunning && (
        <p class="muted" role="status">
          {Math.max(0, scores.length - 1)} of {count(row.steps, "step")} scored…
        </p>
      )}
      {error && <Notice tone="bad">{inert(error)}</Notice>}
      {differs && (
        <Notice tone="warn">
          The episode scored {fixed(row.score, 3)}, and its commands now score {fixed(last, 3)}.{" "}
          <code>replay</code> says what differs.
        </Notice>
      )}
    </Card>
  );
}
