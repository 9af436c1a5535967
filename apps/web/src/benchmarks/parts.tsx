import { type Board, formatHeadline, type ModelRow, type Statistics } from "@agentrology/results";
import type { VNode } from "preact";
import { Link } from "../shared/router.js";
import { count, inert, NOTHING, percent } from "../shared/text.js";
import { Badge } from "../shared/ui.js";

export function dateOf(timestamp: string): string {
  const date = new Date(timestamp);
  if (Number.isNaN(date.getTime())) return NOTHING;
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function tasksOf(boards: Board[]): string[] {
  const rows = boards.flatMap((board) => board.rows);
  return [...new Set(rows.flatMap((row) => row.tasks.map(({ task }) => task)))].sort();
}

const HEAT_LEVELS = 4;

/** The class that shades a grid's cell. */
export function heatOf(share: number | null): string {
  return share === null ? "unscored" : `heat-${Math.ceil(share * HEAT_LEVELS)}`;
}

export function keyOf(row: ModelRow): string {
  return `${row.model} ${row.unranked_because}`;
}

/** A long name wraps, so that it neither pushes figures away nor loses the part that tells it apart. */
export function ModelName({
  row,
  href,
}: {
  row: { model: string; unranked_because?: string | null };
  href?: string;
}): VNode {
  return (
    <span class="model">
      {href ? <Link href={href}>{inert(row.model)}</Link> : inert(row.model)}{" "}
      <small>{row.unranked_because}</small>
    </span>
  );
}

export function SuccessRate({ of }: { of: ModelRow }): VNode {
  if (of.headline) {
    const { figure, interval } = formatHeadline(of.headline);
    return interval ? (
      <>
        <b>{figure}</b> <small title="95% interval, stratified by tier">{interval}</small>
      </>
    ) : (
      <>
        <span class="warn">{figure}</span> <small>{count(of.headline.missing, "host")} missing</small>
      </>
    );
  }
  return (
    <>
      <b>{percent(of.success_rate)}</b>{" "}
      {of.success_rate !== null && (
        <small title="95% interval">
          {percent(of.success_low)} to {percent(of.success_high)}
        </small>
      )}
    </>
  );
}

/** What a suite's headline is made of: each is solved of scored. */
export const HOST_KINDS: Record<string, (row: Statistics) => string> = {
  "Infected solved": (row) => `${row.solved - row.clean_solved} / ${row.scored - row.clean_scored}`,
  "False alarms solved": (row) => `${row.clean_solved} / ${row.clean_scored}`,
};

/** Of the episodes played so far, how many have a score. */
export function Coverage({ of }: { of: Pick<Statistics, "scored" | "episodes" | "pending"> }): VNode {
  const played = of.episodes - of.pending;
  return (
    <span class={of.scored < played ? "warn" : undefined}>
      {of.scored} / {played}
      {of.pending > 0 && <small> {of.pending} to play</small>}
    </span>
  );
}

export function Outcome({ success }: { success: boolean | null }): VNode {
  if (success === null) return <Badge tone="warn">Unscored</Badge>;
  return success ? <Badge tone="good">Solved</Badge> : <Badge tone="bad">Not solved</Badge>;
}

interface CaveatsProps {
  noun: string;
  messages: string[];
  open?: boolean;
}

export function Caveats({ noun, messages, open }: CaveatsProps): VNode | null {
  if (messages.length === 0) return null;
  return (
    <details class="notice warn caveats" open={open}>
      <summary>{count(messages.length, noun)}</summary>
      <ul>
        {messages.map((message) => (
          <li key={message}>{inert(message)}</li>
        ))}
      </ul>
    </details>
  );
}
