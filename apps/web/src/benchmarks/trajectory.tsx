import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Episode } from "@agentrology/results";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { EpisodeRow, SavedEpisode } from "../api.js";
import { EstateMap } from "../debrief/map.js";
import { Story } from "../debrief/story.js";
import { DebriefCard, type Ended } from "../debrief/summary.js";
import { RewardCard } from "../shared/chart.js";
import { hostName } from "../shared/episode.js";
import { useJson } from "../shared/request.js";
import { Link, replaceAddress, useQuery } from "../shared/router.js";
import { type Paid, type ShownStep, Transcript } from "../shared/step.js";
import { fixed, inert, percent } from "../shared/text.js";
import { Await, Card, Folded, PageHead, Stat, Stats } from "../shared/ui.js";
import { episodeHref, episodePath, HOME, runHref, withQuery } from "./links.js";
import { Outcome } from "./parts.js";
import { PublishedNotice } from "./published.js";
import { StepScores } from "./step-scores.js";

function toShownStep(step: Episode["steps"][number]): ShownStep {
  const nothingSent = step.stdout === null && !step.blocked;
  return {
    ...step,
    thought: [step.thinking, step.thought].filter(Boolean).join("\n\n"),
    stderr: nothingSent ? step.error : step.stderr,
    security_violation: step.blocked ? step.security_violation || step.error : null,
    reply: step.raw_response,
  };
}

/** Where the score is the only reward and no step ended the episode, `finish` paid it. */
function finishOf({ row, episode }: SavedEpisode): Paid | undefined {
  const paysScore = VARIANT_TRAITS[row.variant].rewards[0] === "outcome";
  return paysScore && row.score !== null && !episode.steps.some((step) => step.done)
    ? { reward: row.score }
    : undefined;
}

function endedOf({ row, episode: { debrief, summary } }: SavedEpisode): Ended | undefined {
  if (!debrief || row.score === null) return undefined;
  const { variant, score, health, steps, violations: blocked } = row;
  const ending = row.stop_reason.replace(/\.?$/, ".");
  const exited = summary.stop_code === "exit";
  return { debrief, variant, score, success: summary.success, health, ending, exited, steps, blocked };
}

/** For an episode that has no debrief. */
function Result({ row }: { row: EpisodeRow }): VNode {
  return (
    <Card title="Result" aside={<Outcome success={row.success} />}>
      <Stats>
        <Stat label="Score">{fixed(row.score, 3)}</Stat>
        <Stat label="Steps">
          {row.steps}
          <small> / {row.max_steps}</small>
        </Stat>
        <Stat label="Host health">{percent(row.health)}</Stat>
        <Stat label="Blocked" tone={row.violations > 0 ? "bad" : "plain"}>
          {row.violations}
        </Stat>
      </Stats>
      <p class="about">{inert(row.stop_reason)}</p>
      {row.score !== null && <p class="muted">The version that wrote this file kept no debrief.</p>}
    </Card>
  );
}

function Trajectory({ saved }: { saved: SavedEpisode }): VNode {
  const { row, episode } = saved;
  const steps = episode.steps.map(toShownStep);
  const [ended, finish] = [endedOf(saved), finishOf(saved)];
  return (
    <div class="split wide-aside aside-first">
      <div class="stack">
        <Story debrief={episode.debrief} />
        <Card title="Transcript" aside={`${row.steps} of ${row.max_steps} steps`}>
          <Folded title="System prompt" text={episode.system_prompt} />
          <Folded title="Briefing" text={episode.reset_observation?.stdout} />
          <Transcript steps={steps} finish={finish} />
        </Card>
      </div>
      <div class="stack">
        {ended ? <DebriefCard ended={ended} /> : <Result row={row} />}
        <RewardCard steps={steps} finish={finish} />
        <StepScores saved={saved} />
      </div>
    </div>
  );
}

export function TrajectoryPage({ file, name }: { file: string; name: string }): VNode {
  const list = useQuery();
  const loaded = useJson<SavedEpisode>(episodePath({ file, key: name }), { query: list.toString() });
  const { row, place } = loaded.data ?? {};
  // An address by number gives way to one that a resume cannot change.
  useEffect(() => {
    if (row && row.key !== name) replaceAddress(episodeHref(row, list) + location.hash);
  }, [row]);

  const isAcrossRuns = list.has("runs");
  const trail = [
    HOME,
    ...(isAcrossRuns ? [{ label: "Episodes", href: withQuery("/benchmarks/episodes", list) }] : []),
    { label: inert(row?.model ?? "Run"), href: withQuery(runHref(file), isAcrossRuns ? {} : list) },
  ];
  const among = place && `${place.number} of ${place.of} in ${list.size > 0 ? "the list" : "the run"}`;
  const about = row && [hostName(row), among].filter(Boolean).join(" · ");
  return (
    <>
      <PageHead title={inert(row?.task ?? "Episode")} about={about} trail={trail}>
        {place?.previous && (
          <Link class="button" href={episodeHref(place.previous, list)}>
            Previous
          </Link>
        )}
        {place?.next && (
          <Link class="button" href={episodeHref(place.next, list)}>
            Next
          </Link>
        )}
      </PageHead>
      <Await loaded={loaded}>
        {(saved) => (
          <div class="stack">
            <PublishedNotice of={saved} />
            <EstateMap ended={endedOf(saved)} />
            <Trajectory saved={saved} />
          </div>
        )}
      </Await>
    </>
  );
}
