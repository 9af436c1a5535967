import type { Board, ModelRow, Statistics } from "@agentrology/results";
import type { VNode } from "preact";
import { Link } from "../shared/router.js";
import { count, inert, NOTHING } from "../shared/text.js";
import { Badge } from "../shared/ui.js";

export function dateOf(timestamp: string): string {
  const date = new Date(timestamp);
  if (Number.isNaN(date.getTime())) return NOTHING;
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function tasksOf({ rows }: Board): string[] {
  return [...new Set(rows.flatMap((row) => row.tasks.map(({ task }) => task)))].sort();
}

const HEAT_LEVELS = 4;

/** The class that shades a grid's cell. */
export function heatOf(share: number): string {
  return `heat-${Math.ceil(share * HEAT_LEVELS)}`;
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
