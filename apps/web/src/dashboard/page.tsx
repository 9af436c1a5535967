import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { SessionRow } from "../api.js";
import { hostName, taskNames } from "../shared/episode.js";
import { Link } from "../shared/router.js";
import { fixed, inert } from "../shared/text.js";
import { Await, Badge, Card, Empty, Meter, Notice, PageHead, Stat, Stats, Table } from "../shared/ui.js";
import { useLiveSessions } from "./live.js";
import { SessionPage, SessionStatus } from "./session.js";

const COLUMNS = ["Session", "Status", "Task", "Steps", "Threats", "#Violations", "#Score"];

function Row({ row }: { row: SessionRow }): VNode {
  const { id, client, episode } = row;
  // With the same element back, Preact skips the row: only those that changed are drawn again.
  return useMemo(
    () => (
      <tr>
        <th scope="row">
          <Link href={`/dashboard/${id}`}>Session {id}</Link> <span class="muted">{inert(client)}</span>
        </th>
        <td>
          <SessionStatus row={row} />
        </td>
        <td>
          {episode && taskNames(episode.task_ids)} <span class="muted">{episode && hostName(episode)}</span>
        </td>
        <td>
          {episode && (
            <span class="with-meter">
              <Meter share={episode.steps / episode.max_steps} label="Step budget used" />
              {episode.steps} / {episode.max_steps}
            </span>
          )}
        </td>
        <td class="chips">
          {episode?.threats.map(({ threat_id, score, neutralised }) => (
            <Badge key={threat_id} tone={neutralised ? "good" : "warn"}>
              {neutralised && "✓ "}
              {threat_id} {score !== null && fixed(score)}
            </Badge>
          ))}
        </td>
        <td data-label="Violations" class={episode?.violations ? "number bad" : "number muted"}>
          {episode?.violations}
        </td>
        <td data-label="Score" class="number">
          {episode?.done && fixed(episode.score, 3)}
        </td>
      </tr>
    ),
    [row],
  );
}

function SessionTable({ title, rows }: { title: string; rows: SessionRow[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <Card title={title}>
      <div class="sessions">
        <Table columns={COLUMNS}>
          {rows.map((row) => (
            <Row key={row.id} row={row} />
          ))}
        </Table>
      </div>
    </Card>
  );
}

function Overview({ rows }: { rows: SessionRow[] }): VNode {
  if (rows.length === 0) {
    return (
      <Empty title="No sessions yet">
        <p>
          They appear here as clients connect. <Link href="/web">Play an episode</Link>, or point a run at
          this server:
        </p>
        <pre>agentrology run --env-url {location.origin}</pre>
      </Empty>
    );
  }
  const open = rows.filter((row) => !row.closed);
  const violations = open.reduce((sum, row) => sum + (row.episode?.violations ?? 0), 0);
  return (
    <div class="stack">
      <div class="card">
        <Stats>
          <Stat label="Open">{open.length}</Stat>
          <Stat label="Running">{open.filter((row) => row.episode?.done === false).length}</Stat>
          <Stat label="Solved">{open.filter((row) => row.episode?.success).length}</Stat>
          <Stat label="Violations" tone={violations > 0 ? "bad" : "plain"}>
            {violations}
          </Stat>
        </Stats>
      </div>
      <SessionTable title="Open" rows={open} />
      <SessionTable title="Recently closed" rows={rows.filter((row) => row.closed).reverse()} />
    </div>
  );
}

export function DashboardPage({ sessionId }: { sessionId: string | undefined }): VNode {
  const { rows, lost } = useLiveSessions();
  return (
    <>
      {lost && (
        <Notice tone="warn">The server is not answering, so this may be out of date. Trying again…</Notice>
      )}
      {sessionId === undefined && (
        <PageHead title="Dashboard" about="Every session on this server, as it changes.">
          {rows && <Badge tone={lost ? "warn" : "good"}>{lost ? "Offline" : "● Live"}</Badge>}
        </PageHead>
      )}
      <Await loaded={{ data: rows }}>
        {(known) =>
          sessionId === undefined ? (
            <Overview rows={[...known.values()]} />
          ) : (
            <SessionPage id={sessionId} row={known.get(sessionId)} />
          )
        }
      </Await>
    </>
  );
}
