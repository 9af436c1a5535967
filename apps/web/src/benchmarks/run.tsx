import { Fragment, type VNode } from "preact";
import type { RunList } from "../api.js";
import { useJson } from "../shared/request.js";
import { Link } from "../shared/router.js";
import { inert } from "../shared/text.js";
import { Await, Card, PageHead, Stat, Stats } from "../shared/ui.js";
import { EpisodeList } from "./episodes.js";
import { runFigures, SuccessRate } from "./figures.js";
import { ScoreParts, TechniqueTable } from "./incidents.js";
import { HOME, type Shown, withQuery } from "./links.js";
import { Caveats, dateOf } from "./parts.js";
import { isInProgress, ProgressCard, refreshMs } from "./progress.js";
import { PublishedNotice } from "./published.js";

function Totals(shown: Shown): VNode[] {
  const { board } = shown;
  return board.rows.map((row) => (
    <Card key={row.unranked_because} title={inert(board.title)} aside={row.unranked_because}>
      {(board.about ?? row.seeds) && <p class="muted">{inert(board.about ?? `Seeds ${row.seeds}.`)}</p>}
      <div class="totals">
        <Stats>
          <Stat label={board.suite ? "Headline" : "Success"}>
            <SuccessRate of={row} />
          </Stat>
          {runFigures(shown, row).map(({ name, of }) => (
            <Stat key={name} label={name}>
              {of(row)}
            </Stat>
          ))}
        </Stats>
      </div>
    </Card>
  ));
}

export function RunPage({ file }: { file: string }): VNode {
  const loaded = useJson<RunList>(withQuery("/api/runs", { file }), { refreshMs });
  const run = loaded.data?.runs[0];
  return (
    <>
      <PageHead
        title={inert(run?.model ?? "Run")}
        about={run && `${dateOf(run.timestamp)} · ${inert(file)}`}
        trail={[HOME]}
      >
        {run && (
          <Link class="button" href={withQuery("/benchmarks/compare", { a: file })}>
            Compare with another
          </Link>
        )}
      </PageHead>
      <Await loaded={loaded}>
        {({ report, problems }) => (
          <div class="stack">
            <PublishedNotice of={loaded.data} />
            {run && <ProgressCard run={run} />}
            <Caveats
              noun="caveat"
              messages={[...problems, ...report.warnings]}
              open={!run || !isInProgress(run)}
            />
            {report.boards.map((board) => (
              <Fragment key={board.id}>
                <Totals board={board} file={file} />
                <ScoreParts board={board} />
              </Fragment>
            ))}
            <EpisodeList file={file} revision={`${run?.pending} ${run?.scored}`} />
            {report.boards.map((board) => (
              <TechniqueTable key={board.id} board={board} file={file} />
            ))}
          </div>
        )}
      </Await>
    </>
  );
}
