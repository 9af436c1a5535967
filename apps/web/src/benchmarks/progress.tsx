import type { VNode } from "preact";
import type { RunList, RunRow } from "../api.js";
import { count, inert } from "../shared/text.js";
import { Badge, Card, Meter, type Tone } from "../shared/ui.js";

const BUSY_REFRESH_MS = 3000;
export const CALM_REFRESH_MS = 15_000;

const BADGES: Record<RunRow["state"], { tone: Tone; text: string } | null> = {
  complete: null,
  in_progress: { tone: "info", text: "In progress" },
  unfinished: { tone: "warn", text: "Unfinished" },
  damaged: { tone: "bad", text: "Damaged" },
};

export function isInProgress({ state }: RunRow): boolean {
  return state === "in_progress";
}

export function refreshMs(list: RunList | undefined): number {
  const isExpectingMore = !list || list.published || list.runs.length === 0 || list.runs.some(isInProgress);
  return isExpectingMore ? BUSY_REFRESH_MS : CALM_REFRESH_MS;
}

export function RunState({ run }: { run: RunRow }): VNode | null {
  const badge = BADGES[run.state];
  return badge && <Badge tone={badge.tone}>{badge.text}</Badge>;
}

function ago(seconds: number): string {
  if (seconds < 90) return count(Math.round(seconds), "second");
  if (seconds < 90 * 60) return count(Math.round(seconds / 60), "minute");
  return seconds < 48 * 3600
    ? count(Math.round(seconds / 3600), "hour")
    : count(Math.round(seconds / 86_400), "day");
}

export function ProgressCard({ run }: { run: RunRow }): VNode | null {
  if (run.pending === 0) return null;
  const played = run.episodes - run.pending;
  return (
    <Card title="Progress" aside={<RunState run={run} />}>
      <Meter share={played / run.episodes} label="Episodes played" />
      <p class="muted">
        {played} of {count(run.episodes, "episode")} {run.state === "damaged" ? "can be read" : "played"}.
        Last saved {ago(run.idle_seconds)} ago. {isInProgress(run) ? "If the run was killed, " : ""}
        <code>run --resume</code> plays the rest.
      </p>
      {run.last_fault && <p class="warn about">Its last episode has no score. {inert(run.last_fault)}</p>}
    </Card>
  );
}
