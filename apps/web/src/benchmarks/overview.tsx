import type { Board } from "@agentrology/results";
import type { VNode } from "preact";
import type { RunList } from "../api.js";
import { OperatorForm, type SignIn, useOperatorSignIn } from "../shared/operator.js";
import { useJson } from "../shared/request.js";
import { Link, useQuery } from "../shared/router.js";
import { count, inert } from "../shared/text.js";
import { Await, Badge, Card, Empty, PageHead, Table } from "../shared/ui.js";
import { BoardView } from "./board.js";
import { runHref } from "./links.js";
import { Caveats, Coverage, dateOf, ModelName } from "./parts.js";
import { RunState, refreshMs } from "./progress.js";
import { FirstRun, PublishedNotice } from "./published.js";

function Runs({ runs, published }: RunList): VNode {
  return (
    <Card title="Runs" aside={count(runs.length, "file")}>
      <Table columns={["Model", "Notes", "Started", "Variant", "#Solved", "#Scored", "File"]}>
        {runs.map((run) => (
          <tr key={run.file}>
            <th scope="row">
              <ModelName row={run} href={runHref(run.file)} />
            </th>
            <td class="chips">
              <RunState run={run} />
              {run.suite && <Badge>suite {inert(run.suite)}</Badge>}
              {published && <Badge tone="info">published</Badge>}
              {run.original && <Badge>original</Badge>}
              {run.copy && <Badge>copy, not counted</Badge>}
            </td>
            <td>{dateOf(run.timestamp)}</td>
            <td>{run.variant}</td>
            <td class="number">{run.solved}</td>
            <td class="number">
              <Coverage of={run} />
            </td>
            <td class="muted wrapped">{inert(run.file)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

/** A suite's headline is the figure to quote, so a board that ranks one comes first. */
function suitesFirst(boards: Board[]): Board[] {
  const leads = ({ suite, kind }: Board): number => Number(suite !== null && kind !== "unranked");
  return boards.toSorted((a, b) => leads(b) - leads(a));
}

function Boards({ list, signIn }: { list: RunList; signIn: SignIn }): VNode {
  const { runs, report, problems, sealed } = list;
  const chosen = useQuery().get("board");
  const boards = suitesFirst(report.boards);
  const board = boards.find((candidate) => candidate.id === chosen) ?? boards[0];
  return (
    <div class="stack">
      <PublishedNotice of={list} />
      <Caveats noun="damaged file" messages={problems} open={runs.length === 0} />
      {sealed > 0 && (
        <OperatorForm
          signIn={signIn}
          why={`This leaves out ${count(sealed, "run")}. Recordings and private suites would give their hosts away.`}
        />
      )}
      {runs.length + sealed === 0 && (
        <Empty title="No saved runs">
          <p>Runs in the server's benchmark folder appear here. This makes one, and needs no model:</p>
          <FirstRun />
        </Empty>
      )}
      {board && (
        <>
          <nav class="tabs" aria-label="Leaderboards">
            {boards.map((tab) => (
              <Link
                key={tab.id}
                href={`/benchmarks?board=${tab.id}`}
                aria-current={tab === board ? "page" : undefined}
              >
                {inert(tab.title)}
              </Link>
            ))}
          </nav>
          <Caveats noun="caveat" messages={board.caveats} />
          <BoardView board={board} />
        </>
      )}
      {runs.length > 0 && (
        <div id="runs">
          <Runs {...list} />
        </div>
      )}
    </div>
  );
}

function Leaderboards({ signIn }: { signIn: SignIn }): VNode {
  const loaded = useJson<RunList>("/api/runs", { refreshMs });
  const runCount = loaded.data?.runs.length ?? 0;
  return (
    <>
      <PageHead
        title="Benchmarks"
        about="Saved runs, pooled by model. Results that cannot be compared have boards of their own."
      >
        {runCount > 0 && (
          <a class="button" href="#runs">
            {count(runCount, "run")}
          </a>
        )}
        {runCount > 0 && (
          <Link class="button" href="/benchmarks/episodes">
            All episodes
          </Link>
        )}
        {runCount > 1 && (
          <Link class="button" href="/benchmarks/compare">
            Compare two runs
          </Link>
        )}
      </PageHead>
      <Await loaded={loaded}>{(list) => <Boards list={list} signIn={signIn} />}</Await>
    </>
  );
}

export function Overview(): VNode {
  const signIn = useOperatorSignIn();
  // The key has the list fetched again after a sign-in.
  return <Leaderboards key={signIn.count} signIn={signIn} />;
}
