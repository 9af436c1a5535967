// The figures of a board's row, which the leaderboard has as columns and a run's page as totals.
import { formatHeadline, type ModelRow, type Statistics } from "@agentrology/results";
import type { ComponentChildren, VNode } from "preact";
import { Link } from "../shared/router.js";
import { count, fixed, inert, NOTHING, percent } from "../shared/text.js";
import { rowHref, type Shown } from "./links.js";
import { Coverage, heatOf, tasksOf } from "./parts.js";

export interface Figure {
  name: string;
  of(row: ModelRow): ComponentChildren;
}

/** A suite with more tasks than this has them in a grid of their own. */
const MAX_TIERS = 6;

/** A range on a scale from 0 to 1, with a mark at the estimate if there is one. */
function Range({ low, high, value }: { low: number; high: number; value: number | null }): VNode {
  return (
    <span class="range" aria-hidden="true" style={{ "--low": low, "--high": high, "--value": value ?? 0 }}>
      {value !== null && <i />}
    </span>
  );
}

/** A rate over part of a run says so itself, so that it cannot be read without that. */
export function SuccessRate({ of }: { of: ModelRow }): VNode {
  if (of.headline) {
    const { value, low, high, least, most, missing } = of.headline;
    const { figure, interval } = formatHeadline(of.headline);
    return (
      <span class={interval ? "rate" : "rate warn"}>
        {interval ? <b>{figure}</b> : figure}{" "}
        <small title={interval ? "95% interval, stratified by tier" : undefined}>
          {interval ?? `${count(missing, "host")} missing`}
        </small>
        <Range low={low ?? least} high={high ?? most} value={value} />
      </span>
    );
  }
  if (of.scored < of.episodes) {
    return (
      <span class="rate warn">
        {percent(of.success_rate)}{" "}
        <small>
          with only {of.scored} of {of.episodes} scored
        </small>
      </span>
    );
  }
  return (
    <span class="rate">
      <b>{percent(of.success_rate)}</b>{" "}
      <small title="95% interval">
        {percent(of.success_low)} to {percent(of.success_high)}
      </small>
    </span>
  );
}

interface ShareProps {
  part: number;
  whole: number;
  /** Opens `whole` episodes. */
  href: string;
}

export function Share({ part, whole, href }: ShareProps): VNode {
  if (whole === 0) return <span class="muted">{NOTHING}</span>;
  return (
    <Link class={`share ${heatOf(part / whole)}`} href={href}>
      {part}/{whole}
    </Link>
  );
}

export function TaskShare({ shown, row, task }: { shown: Shown; row: ModelRow; task: string }): VNode {
  const {
    solved = 0,
    scored = 0,
    pending = 0,
    episodes = 0,
  } = row.tasks.find((one) => one.task === task) ?? {};
  if (scored === 0 && episodes > pending) {
    return (
      <Link class="share unscored" href={rowHref(shown, row, { task })}>
        {episodes - pending} unscored
      </Link>
    );
  }
  if (scored === 0 && pending > 0) return <small>to play</small>;
  return <Share part={solved} whole={scored} href={rowHref(shown, row, { task, outcome: "scored" })} />;
}

export function hasTierColumns({ board }: Shown): boolean {
  return board.suite !== null && tasksOf(board).length <= MAX_TIERS;
}

function tokensOf({ prompt_tokens, completion_tokens }: Statistics): string {
  return prompt_tokens === null ? NOTHING : (prompt_tokens + (completion_tokens ?? 0)).toLocaleString("en");
}

const SCORED: Figure = { name: "Scored", of: (row) => <Coverage of={row} /> };
const SCORE: Figure = { name: "Mean score", of: (row) => fixed(row.mean_score, 3) };
const STEPS: Figure = { name: "Mean steps", of: (row) => fixed(row.mean_steps, 1) };
const DAMAGE: Figure = { name: "Damage", of: (row) => percent(row.damage_rate) };
const BLOCKED: Figure = { name: "Blocked", of: (row) => row.violations };
const TOKENS: Figure = { name: "Tokens", of: tokensOf };

function suiteFigures(shown: Shown): Figure[] {
  const tiers = (hasTierColumns(shown) ? tasksOf(shown.board) : []).map(
    (task): Figure => ({ name: inert(task), of: (row) => <TaskShare shown={shown} row={row} task={task} /> }),
  );
  const falseAlarms: Figure = {
    name: "False alarms",
    of: (row) => (
      <Share
        part={row.clean_solved}
        whole={row.clean_scored}
        href={rowHref(shown, row, { host: "clean", outcome: "scored" })}
      />
    ),
  };
  return [...tiers, falseAlarms, DAMAGE, TOKENS];
}

/** What follows a row's success rate on the leaderboard. */
export function leadingFigures(shown: Shown): Figure[] {
  const { suite, k, split } = shown.board;
  if (suite) return suiteFigures(shown);
  const passes: Figure[] = [
    { name: `pass@${k}`, of: (row) => percent(row.pass_at_k) },
    { name: `pass^${k}`, of: (row) => percent(row.pass_all_k) },
  ];
  const seeds: Figure = { name: "Seeds", of: (row) => <span class="muted">{row.seeds}</span> };
  return [
    SCORED,
    SCORE,
    STEPS,
    ...(k > 1 ? passes : []),
    DAMAGE,
    BLOCKED,
    ...(split === null ? [] : [seeds]),
  ];
}

/** What follows it on a run's page. */
export function runFigures(shown: Shown, { cached_tokens }: Statistics): Figure[] {
  const cached: Figure = { name: "Tokens cached", of: () => cached_tokens?.toLocaleString("en") };
  return [
    ...(shown.board.suite ? suiteFigures(shown) : [DAMAGE, TOKENS]),
    ...(cached_tokens ? [cached] : []),
    ...[SCORED, SCORE, STEPS, BLOCKED],
  ];
}
