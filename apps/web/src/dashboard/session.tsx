import type { EpisodeView } from "@agentrology/env/contract";
import type { VNode } from "preact";
import type { SessionDetail, SessionRow } from "../api.js";
import { RewardCard } from "../shared/chart.js";
import { DebriefCard, hostName, StatusCard, taskNames } from "../shared/episode.js";
import { useJson } from "../shared/request.js";
import { Transcript } from "../shared/step.js";
import { inert } from "../shared/text.js";
import { Await, Badge, Card, Empty, PageHead } from "../shared/ui.js";

export function SessionStatus({ row: { episode, closed } }: { row: SessionRow }): VNode {
  if (!episode) return <Badge>Idle</Badge>;
  if (!episode.done) return closed ? <Badge>Abandoned</Badge> : <Badge tone="info">Running</Badge>;
  if (episode.success === null) return <Badge>Ended</Badge>;
  return episode.success ? <Badge tone="good">Solved</Badge> : <Badge tone="bad">Not solved</Badge>;
}

function Episode({ episode }: { episode: EpisodeView }): VNode {
  return (
    <div class="split aside-first">
      <Card title="Commands">
        <details class="reference">
          <summary>Briefing</summary>
          <pre class="prose">{inert(episode.briefing)}</pre>
        </details>
        {episode.steps.length === 0 && <p class="muted">No command yet.</p>}
        <Transcript steps={episode.steps} />
      </Card>
      <div class="stack sticky">
        <StatusCard episode={episode} />
        <RewardCard steps={episode.steps} />
        {episode.debrief && <DebriefCard debrief={episode.debrief} />}
      </div>
    </div>
  );
}

function Followed({ row }: { row: SessionRow }): VNode {
  const detail = useJson<SessionDetail>(`/api/sessions/${row.id}`, { revision: row.revision });
  return (
    <Await loaded={detail}>
      {({ episode, withheld }) => {
        if (!episode) return <Empty title="No episode yet">This session has not been reset.</Empty>;
        if (!withheld) return <Episode episode={episode} />;
        return (
          <Empty title="Held back for now">
            Another session is playing the same hidden host, and these commands would give away its answer.
          </Empty>
        );
      }}
    </Await>
  );
}

export function SessionPage({ id, row }: { id: string; row: SessionRow | undefined }): VNode {
  const about =
    row?.episode && `${taskNames(row.episode.task_ids)} · ${hostName(row.episode)} · ${inert(row.client)}`;
  return (
    <>
      <PageHead title={`Session ${id}`} about={about} trail={[{ label: "Dashboard", href: "/dashboard" }]}>
        {row && <SessionStatus row={row} />}
      </PageHead>
      {row ? (
        <Followed row={row} />
      ) : (
        <Empty title="No such session">Only open and recently closed sessions are kept.</Empty>
      )}
    </>
  );
}
