import type { EpisodeView } from "@agentrology/env/contract";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LiveEpisode, LiveRow } from "../api.js";
import { EstateMap } from "../debrief/map.js";
import { Story } from "../debrief/story.js";
import { DEBRIEF_ID, DebriefCard, endedOf } from "../debrief/summary.js";
import { RewardCard } from "../shared/chart.js";
import { hostName, StatusCard, taskNames } from "../shared/episode.js";
import { OperatorForm, type SignIn } from "../shared/operator.js";
import { Link } from "../shared/router.js";
import { Transcript } from "../shared/step.js";
import { fixed, inert } from "../shared/text.js";
import { Await, Banner, Card, Empty, Folded, Notice, PageHead, Stat, Stats } from "../shared/ui.js";
import type { Board } from "./live.js";
import { STATUS_NAMES, Status } from "./status.js";

const NEAR_PX = 40;

/** Keeps itself in sight as the page above it grows, until the reader scrolls up. */
function TailMarker({ view, running }: { view: EpisodeView; running: string | null }): VNode {
  const marker = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(!view.done && location.hash === "");

  useLayoutEffect(() => {
    let lastY = scrollY;
    function onScroll(): void {
      const isInSight = (marker.current?.getBoundingClientRect().top ?? 0) < innerHeight + NEAR_PX;
      isFollowing.current = isInSight || (isFollowing.current && scrollY >= lastY);
      lastY = scrollY;
    }
    addEventListener("scroll", onScroll);
    return () => removeEventListener("scroll", onScroll);
  }, []);

  useLayoutEffect(() => {
    // After a frame, so that a chart above it has its height.
    requestAnimationFrame(() => isFollowing.current && marker.current?.scrollIntoView({ block: "nearest" }));
  }, [view.steps.length, running]);

  return <div class="tail" ref={marker} />;
}

function Followed({ view, running }: { view: EpisodeView; running: string | null }): VNode {
  const { steps, finish } = view;
  const ended = endedOf(view);
  return (
    <div class="split aside-first">
      <div class="stack">
        <Card title="Commands">
          <Folded title="Briefing" text={view.briefing} />
          {steps.length === 0 && running === null && <p class="muted">No command yet.</p>}
          <Transcript steps={steps} finish={finish} running={running} />
          <TailMarker view={view} running={running} />
        </Card>
        <Story debrief={view.debrief} />
      </div>
      <div class={ended ? "stack" : "stack sticky"}>
        {ended && <DebriefCard ended={ended} />}
        <StatusCard episode={view} />
        <RewardCard steps={steps} finish={finish} />
      </div>
    </div>
  );
}

function Progress({ row }: { row: LiveRow }): VNode {
  return (
    <Card title="Progress">
      <Stats>
        <Stat label="Steps">
          {row.steps}
          <small> / {row.max_steps}</small>
        </Stat>
        <Stat label="Blocked">{row.violations}</Stat>
        <Stat label="Score">{fixed(row.score, 3)}</Stat>
      </Stats>
    </Card>
  );
}

/** Someone who follows an episode is at its last command, and far from its debrief. */
function EndBanner({ row: { status, score, sealed } }: { row: LiveRow }): VNode | null {
  const wasRunning = useRef(status === "running");
  if (!wasRunning.current || status === "running") return null;
  return (
    <Banner tone="info">
      This episode has ended. {STATUS_NAMES[status]}, with{" "}
      {score === null ? "no score" : `a score of ${fixed(score, 3)}`}.{" "}
      {score !== null && !sealed && <a href={`#${DEBRIEF_ID}`}>To the debrief ↑</a>}
    </Banner>
  );
}

interface EpisodePageProps {
  id: string;
  board: Board;
  isStale: boolean;
  signIn: SignIn;
}

function Body({ episode, isStale, signIn }: EpisodePageProps & { episode: LiveEpisode }): VNode {
  const { row, view, running, fault } = episode;
  return (
    <div class="stack" id={DEBRIEF_ID}>
      {row.status === "lost" && (
        <Notice tone="warn">The arena was lost, so this episode has no score. {fault && inert(fault)}</Notice>
      )}
      {row.status === "abandoned" && (
        <Notice>The session reset or closed before the end, so this episode has no score.</Notice>
      )}
      {view ? (
        <>
          <EstateMap ended={endedOf(view)} />
          <Followed view={view} running={isStale ? null : running} />
        </>
      ) : (
        <>
          <Progress row={row} />
          <OperatorForm signIn={signIn} />
        </>
      )}
    </div>
  );
}

export function EpisodePage(props: EpisodePageProps): VNode {
  const { id, board, isStale } = props;
  const episode = board.followed?.id === id ? board.followed.episode : undefined;
  const row = episode?.row ?? board.rows.get(id);
  const trail = [{ label: "Dashboard", href: "/dashboard" }];
  if (!row) {
    return (
      <>
        <PageHead title="Episode" trail={trail} />
        <Empty title="No such episode">
          The server has restarted since this link was made, or has let the episode go to make room for newer
          ones.
        </Empty>
      </>
    );
  }

  trail.push({ label: `Session ${row.session}`, href: `/dashboard?session=${row.session}` });
  const about = [taskNames(row.task_ids), hostName(row), row.client, row.episode_id]
    .filter(Boolean)
    .join(" · ");
  const next = [...board.rows.values()].find(
    ({ session, number }) => session === row.session && number > row.number,
  );
  return (
    <>
      {!isStale && <EndBanner row={row} />}
      <PageHead title={`Episode ${row.number}`} about={inert(about)} trail={trail}>
        <Status status={row.status} isStale={isStale} />
        {next && (
          <Link class="button" href={`/dashboard/episodes/${next.id}`}>
            Next in this session
          </Link>
        )}
      </PageHead>
      {!episode && isStale ? (
        <Progress row={row} />
      ) : (
        <Await loaded={{ data: episode ?? undefined }}>
          {(known) => <Body {...props} episode={known} />}
        </Await>
      )}
    </>
  );
}
