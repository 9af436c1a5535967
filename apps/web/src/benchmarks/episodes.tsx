import type { VNode } from "preact";
import type { EpisodePage, EpisodeRow } from "../api.js";
import { useJson } from "../shared/request.js";
import { Link, setQuery, useQuery } from "../shared/router.js";
import { count, fixed, inert, NOTHING } from "../shared/text.js";
import { Await, Card, PageHead, Table } from "../shared/ui.js";
import { episodeHref, HOME, runHref } from "./links.js";
import { Outcome } from "./parts.js";

const OUTCOMES = { "": "Every outcome", solved: "Solved", failed: "Not solved", unscored: "Unscored" };

function Row({ row, withRun }: { row: EpisodeRow; withRun: boolean }): VNode {
  return (
    <tr>
      <th scope="row">
        <Link href={episodeHref(row.file, row.number)}>{inert(row.task)}</Link>
      </th>
      <td>
        <Outcome success={row.success} />
      </td>
      <td class="number">{row.seed ?? NOTHING}</td>
      <td class="number">{fixed(row.score, 3)}</td>
      <td class="number">{row.steps}</td>
      <td class={row.violations > 0 ? "number bad" : "number muted"}>{row.violations}</td>
      <td class="muted clipped">{inert(row.stop_reason)}</td>
      {withRun && (
        <td class="clipped">
          <Link href={runHref(row.file)}>{inert(row.file)}</Link>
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

/** The episodes that the URL's query picks, from one run or from all. */
export function EpisodeList({ file, tasks }: { file?: string; tasks?: string[] }): VNode {
  const query = useQuery();
  if (file) query.set("file", file);
  const loaded = useJson<EpisodePage>("/api/episodes", { query: query.toString() });
  const columns = ["Task", "Outcome", "#Seed", "#Score", "#Steps", "#Violations", "Why it stopped"];

  function filter(name: string, label: string, options: string[][]): VNode {
    return (
      <select
        aria-label={label}
        value={query.get(name) ?? ""}
        onChange={(event) => setQuery({ [name]: event.currentTarget.value, page: "" })}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );
  }

  const filters = (
    <div class="actions">
      {tasks && filter("task", "Task", [["", "Every task"], ...tasks.map((task) => [task, inert(task)])])}
      {filter("outcome", "Outcome", Object.entries(OUTCOMES))}
    </div>
  );
  return (
    <Card title="Episodes" aside={filters}>
      <Await loaded={loaded}>
        {(page) => (
          <>
            {page.total > 0 && (
              <Table columns={file ? columns : [...columns, "Run"]}>
                {page.rows.map((row) => (
                  <Row key={`${row.file} ${row.number}`} row={row} withRun={!file} />
                ))}
              </Table>
            )}
            <Pager {...page} />
          </>
        )}
      </Await>
    </Card>
  );
}

export function EpisodesPage(): VNode {
  const query = useQuery();
  const about = [query.get("task"), query.get("variant")].filter(Boolean).join(" · ");
  return (
    <>
      <PageHead title={inert(query.get("model") ?? "All episodes")} about={inert(about)} trail={[HOME]} />
      <EpisodeList />
    </>
  );
}
