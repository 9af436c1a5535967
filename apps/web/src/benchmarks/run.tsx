import type { Board } from "@agentrology/results";
import { Fragment, type VNode } from "preact";
import type { RunList } from "../api.js";
import { useJson } from "../shared/request.js";
import { Link } from "../shared/router.js";
import { fixed, inert, NOTHING, percent } from "../shared/text.js";
import { Await, Card, PageHead, Stat, Stats } from "../shared/ui.js";
import { EpisodeList } from "./episodes.js";
import { ScoreParts } from "./incidents.js";
import { HOME, withQuery } from "./links.js";
import { Caveats, Coverage, dateOf, HOST_KINDS, SuccessRate } from "./parts.js";
import { isInProgress, ProgressCard, refreshMs } from "./progress.js";

function Totals({ board }: { board: Board }): VNode[] {
  return board.rows.map((row) => (
    <Card key={row.unranked_because} title={inert(board.title)} aside={row.unranked_because}>
      {(board.about ?? row.seeds) && <p class="muted">{inert(board.about ?? `Seeds ${row.seeds}.`)}</p>}
      <div class="totals">
        <Stats>
          <Stat label={board.suite ? "Headline" : "Success"}>
            <SuccessRate of={row} />
          </Stat>
          {board.suite &&
            Object.entries(HOST_KINDS).map(([name, read]) => (
              <Stat key={name} label={name}>
                {read(row)}
              </Stat>
            ))}
          <Stat label="Scored">
            <Coverage of={row} />
          </Stat>
          <Stat label="Mean score">{fixed(row.mean_score, 3)}</Stat>
          <Stat label="Mean steps">{fixed(row.mean_steps, 1)}</Stat>
          <Stat label="Damage">{percent(row.damage_rate)}</Stat>
          <Stat label="Blocked">{row.violations}</Stat>
          <Stat label="Tokens written">{row.completion_tokens?.toLocaleString("en") ?? NOTHING}</Stat>
          {row.cached_tokens ? (
            <Stat label="Tokens cached">{row.cached_tokens.toLocaleString("en")}</Stat>
          ) : null}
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
            {run && <ProgressCard run={run} />}
            <Caveats
              noun="caveat"
              messages={[...problems, ...report.warnings]}
              open={!run || !isInProgress(run)}
            />
            {report.boards.map((board) => (
              <Fragment key={board.id}>
                <Totals board={board} />
                <ScoreParts board={board} />
              </Fragment>
            ))}
            <EpisodeList file={file} revision={`${run?.pending} ${run?.scored}`} />
          </div>
        )}
      </Await>
    </>
  );
}
