import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { LiveRow } from "../api.js";
import { hostName, taskNames } from "../shared/episode.js";
import { Link, setQuery, useQuery } from "../shared/router.js";
import { count, fixed, inert } from "../shared/text.js";
import { Badge, Card, Filter, Meter, Table, VERBATIM } from "../shared/ui.js";
import { STATUS_NAMES, Status } from "./status.js";

const COLUMNS = ["Episode", "Status", "Task", "Steps", "Threats", "#Blocked", "#Score"];
const ROWS_AT_A_TIME = 100;
const MAX_CHIPS = 3;

function Threats({ row: { threats, variant, score } }: { row: LiveRow }): VNode | VNode[] {
  const isGradedLater = VARIANT_TRAITS[variant].ending === "aftermath";
  if (threats.length === 0 || (isGradedLater && score === null)) return [];
  if (isGradedLater || threats.length > MAX_CHIPS) {
    const done = threats.filter((threat) => threat.neutralised).length;
    return (
      <Badge
        tone={done === threats.length ? "good" : "warn"}
      >{`${done} of ${threats.length} neutralised`}</Badge>
    );
  }
  return threats.map(({ threat_id, score, neutralised }) => (
    <Badge key={threat_id} tone={neutralised ? "good" : "warn"}>
      {neutralised && "✓ "}
      {threat_id} {score !== null && fixed(score)}
    </Badge>
  ));
}

interface RowProps {
  row: LiveRow;
  isStale: boolean;
}

function Cells({ row, isStale }: RowProps): VNode {
  return (
    <tr>
      <th scope="row">
        <Link href={`/dashboard/episodes/${row.id}`}>Episode {row.number}</Link>{" "}
        <small>
          {inert(row.client)} {row.session}
        </small>
        <small class="episode-id" title={inert(row.episode_id)}>
          {inert(row.episode_id)}
        </small>
      </th>
      <td>
        <Status status={row.status} isStale={isStale} />
      </td>
      <td>
        {taskNames(row.task_ids)} <span class="muted">{hostName(row)}</span>
      </td>
      <td>
        <span class="with-meter">
          <Meter share={row.steps / row.max_steps} label="Step budget used" />
          {row.steps} / {row.max_steps}
        </span>
      </td>
      <td class="chips">
        <Threats row={row} />
      </td>
      <td data-label="Blocked" class={row.violations ? "number bad" : "number muted"}>
        {row.violations}
      </td>
      <td data-label="Score" class="number">
        {row.score !== null && fixed(row.score, 3)}
      </td>
    </tr>
  );
}

/** With the same element back, Preact skips the row: only those that changed are drawn again. */
function Row({ row, isStale }: RowProps): VNode {
  return useMemo(() => <Cells row={row} isStale={isStale} />, [row, isStale]);
}

const wordsOf = (search: string): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);

/** Whether the search is just this episode's name. */
function isNamed({ id, number, episode_id }: LiveRow, search: string): boolean {
  const name = wordsOf(search).join(" ");
  return name !== "" && [id, `${number}`, `episode ${number}`, wordsOf(episode_id).join(" ")].includes(name);
}

/** A word finds a part of an `episode_id`, or else the whole of a field, so that 7 is not 17. */
function isFound(row: LiveRow, search: string): boolean {
  const { id, number, seed, variant, client, task_ids, episode_id } = row;
  const fields = [id, number, seed ?? "", variant, client, ...task_ids].map((field) =>
    String(field).toLowerCase(),
  );
  // Digits are in most UUIDs by chance.
  const isGenerated = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(episode_id);
  const isInName = (word: string): boolean =>
    isGenerated && word.length < 4 ? false : episode_id.toLowerCase().includes(word);
  return isNamed(row, search) || wordsOf(search).every((word) => fields.includes(word) || isInName(word));
}

const FILTERS: Record<string, (row: LiveRow, value: string) => boolean> = {
  q: isFound,
  status: (row, status) => row.status === status,
  task: (row, task) => row.task_ids.includes(task),
  variant: (row, variant) => row.variant === variant,
  session: (row, session) => row.session === session,
};

function runningThenNewest(a: LiveRow, b: LiveRow): number {
  return Number(b.status === "running") - Number(a.status === "running") || b.number - a.number;
}

export function EpisodeList({
  rows,
  forgotten,
  isStale,
}: {
  rows: LiveRow[];
  forgotten: number;
  isStale: boolean;
}): VNode {
  const query = useQuery();
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const search = query.get("q") ?? "";
  const found = rows
    .filter((row) =>
      Object.entries(FILTERS).every(([name, keeps]) => !query.get(name) || keeps(row, query.get(name) ?? "")),
    )
    .sort((a, b) => Number(isNamed(b, search)) - Number(isNamed(a, search)) || runningThenNewest(a, b));
  const valuesOf = (read: (row: LiveRow) => string | string[]): string[] =>
    [...new Set(rows.flatMap(read))].sort();

  return (
    <Card title="Episodes" aside={`${found.length} of ${count(rows.length, "episode")}`}>
      <div class="actions filters">
        <input
          {...VERBATIM}
          type="search"
          aria-label="Search"
          placeholder="episode_id, task, seed or number"
          value={search}
          onInput={(event) => setQuery({ q: event.currentTarget.value })}
        />
        <Filter name="status" label="Status" options={STATUS_NAMES} />
        <Filter name="task" label="Task" options={valuesOf((row) => row.task_ids)} />
        <Filter name="variant" label="Variant" options={valuesOf((row) => row.variant)} />
        {query.has("session") && (
          <button type="button" onClick={() => setQuery({ session: "" })}>
            Session {inert(query.get("session") ?? "")} only ✕
          </button>
        )}
      </div>
      {found.length === 0 ? (
        <p class="muted">No episode matches.</p>
      ) : (
        <div class="live-episodes">
          <Table columns={COLUMNS}>
            {found.slice(0, limit).map((row) => (
              <Row key={row.id} row={row} isStale={isStale} />
            ))}
          </Table>
        </div>
      )}
      {found.length > limit && (
        <button type="button" onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
          Show more
        </button>
      )}
      {forgotten > 0 && (
        <p class="hint">The totals also count {count(forgotten, "older episode")}, no longer kept.</p>
      )}
    </Card>
  );
}
