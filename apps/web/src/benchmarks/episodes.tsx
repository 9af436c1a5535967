import type { VNode } from "preact";
import type { EpisodePage, EpisodeRow } from "../api.js";
import { useJson } from "../shared/request.js";
import { Link, setQuery, useQuery } from "../shared/router.js";
import { count, fixed, inert, NOTHING } from "../shared/text.js";
import { Await, Card, Filter, PageHead, Table } from "../shared/ui.js";
import { episodeHref, HOME, runHref } from "./links.js";
import { ModelName, Outcome } from "./parts.js";
import { CALM_REFRESH_MS } from "./progress.js";
import { PublishedNotice } from "./published.js";

const OUTCOMES = { solved: "Solved", failed: "Not solved", scored: "Scored", unscored: "Unscored" };

/** A link from a figure sets these. */
const SCOPE = ["file", "paired", "board", "standing", "variant", "host", "version", "technique"];

function Row({ row, list }: { row: EpisodeRow; list: URLSearchParams }): VNode {
  return (
    <tr>
      <th scope="row">
        <Link href={episodeHref(row, list)}>{inert(row.task)}</Link>
      </th>
      <td>
        <Outcome success={row.success} />
      </td>
      <td class="number" data-label="Seed">
        {row.seed ?? NOTHING}
      </td>
      <td class="number" data-label="Score">
        {fixed(row.score, 3)}
      </td>
      <td class="number" data-label="Steps">
        {row.steps}
      </td>
      <td class={row.violations > 0 ? "number bad" : "number muted"} data-label="Blocked">
        {row.violations}
      </td>
      <td class="muted wrapped">{inert(row.cause ?? row.stop_reason)}</td>
      {list.has("runs") && (
        <td title={inert(`${row.model} · ${row.file}`)}>
          <ModelName row={{ model: row.model }} href={runHref(row.file)} />
        </td>
      )}
    </tr>
  );
}

function Pager({ page, pages, total }: EpisodePage): VNode {
  const turnTo = (next: number) => () => setQuery({ page: String(next) });
  return (
    <div class="pager">
      <span class="muted grow">
        {count(total, "episode")}
        {pages > 1 && `, page ${page} of ${pages}`}
      </span>
      {pages > 1 && (
        <>
          <button type="button" disabled={page === 1} onClick={turnTo(page - 1)}>
            Previous
          </button>
          <button type="button" disabled={page === pages} onClick={turnTo(page + 1)}>
            Next
          </button>
        </>
      )}
    </div>
  );
}

/** The episodes that the URL's query picks, from one run or from all. A new `revision` loads them again. */
export function EpisodeList({ file, revision = "" }: { file?: string; revision?: string }): VNode {
  const query = useQuery();
  const loaded = useJson<EpisodePage>("/api/episodes", {
    query: new URLSearchParams({ ...Object.fromEntries(query), ...(file && { file, revision }) }).toString(),
    refreshMs: () => CALM_REFRESH_MS,
  });
  const list = new URLSearchParams(query);
  list.delete("page");
  if (!file) list.set("runs", "all");
  const columns = ["Task", "Outcome", "#Seed", "#Score", "#Steps", "#Blocked", "Why"];

  const filters = (
    <div class="actions filters">
      {SCOPE.filter((name) => query.get(name)).map((name) => (
        <button
          key={name}
          type="button"
          title="Remove this filter"
          onClick={() => setQuery({ [name]: "", page: "" })}
        >
          {name}: {inert(query.get(name) ?? "")} ✕
        </button>
      ))}
      {!file && <Filter name="model" label="Model" options={loaded.data?.models ?? []} />}
      <Filter name="task" label="Task" options={loaded.data?.tasks ?? []} />
      <Filter name="outcome" label="Outcome" options={OUTCOMES} />
    </div>
  );
  return (
    <Card title="Episodes" aside={filters}>
      {!file && <PublishedNotice of={loaded.data} />}
      <Await loaded={loaded}>
        {(page) => (
          <>
            {page.total > 0 && (
              <div class="wrapping">
                <Table columns={file ? columns : [...columns, "Run"]}>
                  {page.rows.map((row) => (
                    <Row key={`${row.file} ${row.key}`} row={row} list={list} />
                  ))}
                </Table>
              </div>
            )}
            <Pager {...page} />
          </>
        )}
      </Await>
    </Card>
  );
}

export function EpisodesPage(): VNode {
  const about = useQuery().has("file") ? "From one run." : "From every run. Copies of a file count once.";
  return (
    <>
      <PageHead title="Episodes" about={about} trail={[HOME]} />
      <EpisodeList />
    </>
  );
}
