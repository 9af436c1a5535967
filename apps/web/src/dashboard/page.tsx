import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { RunTally, Totals } from "../api.js";
import { OperatorForm, type SignIn, useOperatorSignIn } from "../shared/operator.js";
import { Link, replaceAddress, useQuery } from "../shared/router.js";
import { Suggestion } from "../shared/suggestion.js";
import { count, fixed } from "../shared/text.js";
import { Await, Badge, Banner, Card, Empty, PageHead, Stat, Stats } from "../shared/ui.js";
import { EpisodePage } from "./episode.js";
import { EpisodeList } from "./list.js";
import { type Board, type Live, useLive } from "./live.js";

function episodesIn({ running, solved, failed, lost, abandoned }: Totals): number {
  return running + solved + failed + lost + abandoned;
}

function meanScore({ solved, failed, score_sum }: Totals): string {
  return fixed(solved + failed > 0 ? score_sum / (solved + failed) : null, 3);
}

function RunEnded({ planned, scored, solved, mean_score }: RunTally): VNode {
  const isWhole = scored === planned;
  return (
    <Banner tone={isWhole ? "info" : "warn"}>
      {isWhole
        ? `The run has ended: ${solved} of ${count(planned, "episode")} solved`
        : `The run stopped with only ${scored} of ${count(planned, "episode")} scored. Of those it solved ${solved}`}
      {mean_score !== null && `, with a mean score of ${fixed(mean_score, 3)}`}. Its server has stopped. The
      transcripts are in its result file, which <code>serve</code> shows under Benchmarks.
    </Banner>
  );
}

function Connection({ board, lost }: Live): VNode | null {
  if (board?.ending?.run) return <RunEnded {...board.ending.run} />;
  if (!board?.ending && !lost) return null;
  return (
    <Banner tone="warn">
      {board?.ending ? "The server was stopped." : lost} {board && "This is what it last sent."} Trying again…
    </Banner>
  );
}

function TotalsCard({ totals, isStale }: { totals: Totals; isStale: boolean }): VNode {
  const unscored = totals.lost + totals.abandoned;
  return (
    <Card title="Totals" aside={!isStale && `${count(totals.sessions, "session")} open`}>
      <Stats>
        <Stat label="Episodes">{episodesIn(totals)}</Stat>
        <Stat label="Running">{totals.running}</Stat>
        <Stat label="Solved">{totals.solved}</Stat>
        <Stat label="Not solved">{totals.failed}</Stat>
        <Stat label="No score" tone={totals.lost > 0 ? "warn" : "plain"}>
          {unscored}
        </Stat>
        <Stat label="Mean score">{meanScore(totals)}</Stat>
        <Stat label="Blocked" tone={totals.violations > 0 ? "bad" : "plain"}>
          {totals.violations}
        </Stat>
      </Stats>
    </Card>
  );
}

function Overview({ board, isStale, signIn }: { board: Board; isStale: boolean; signIn: SignIn }): VNode {
  const rows = [...board.rows.values()];
  return (
    <>
      <PageHead title="Dashboard" about="Every episode on this server, as it changes.">
        {board.operator && <Badge tone="info">Operator's view</Badge>}
        <Badge tone={isStale ? "plain" : "good"}>{isStale ? "Not connected" : "● Live"}</Badge>
      </PageHead>
      {rows.length === 0 ? (
        <Empty title="No episodes yet">
          <p>
            They appear here as clients reset. <Link href="/web">Play one</Link>, or point a run at this
            server:
          </p>
          <Suggestion words={() => ["run", "--agent", "reference", "--env-url", location.origin]} />
        </Empty>
      ) : (
        <div class="stack">
          <TotalsCard totals={board.totals} isStale={isStale} />
          {rows.some((row) => row.sealed) && <OperatorForm signIn={signIn} />}
          <EpisodeList rows={rows} forgotten={episodesIn(board.totals) - rows.length} isStale={isStale} />
        </div>
      )}
    </>
  );
}

/** `path` is empty, `episodes/ID`, or a session's number. */
export function DashboardPage({ path: [first, id] }: { path: string[] }): VNode {
  const key = useQuery().get("key");
  const signIn = useOperatorSignIn();
  const live = useLive(id ? { id, key } : null, signIn.count);
  const isStale = Boolean(live.lost ?? live.board?.ending);
  useEffect(() => {
    if (first && /^\d+$/.test(first)) replaceAddress(`/dashboard?session=${first}`);
  }, [first]);

  return (
    <>
      <Connection {...live} />
      {signIn.error && <Banner tone="bad">{signIn.error}</Banner>}
      {(live.board || !live.lost) && (
        <Await loaded={{ data: live.board }}>
          {(board) =>
            id ? (
              <EpisodePage key={id} id={id} board={board} isStale={isStale} signIn={signIn} />
            ) : (
              <Overview board={board} isStale={isStale} signIn={signIn} />
            )
          }
        </Await>
      )}
    </>
  );
}
