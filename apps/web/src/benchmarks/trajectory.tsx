import type { Episode } from "@agentrology/results";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { SavedEpisode } from "../api.js";
import { RewardCard } from "../shared/chart.js";
import { hostName } from "../shared/episode.js";
import { useJson } from "../shared/request.js";
import { Link } from "../shared/router.js";
import { type ShownStep, Transcript } from "../shared/step.js";
import { fixed, inert, percent } from "../shared/text.js";
import { Await, Card, PageHead, Stat, Stats } from "../shared/ui.js";
import { episodeHref, HOME, runHref } from "./links.js";
import { Outcome } from "./parts.js";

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

function Folded({ title, text }: { title: string; text: string | null | undefined }): VNode | null {
  if (!text) return null;
  return (
    <details class="reference">
      <summary>{title}</summary>
      <pre class="prose">{inert(text)}</pre>
    </details>
  );
}

function Trajectory({ saved: { row, episode } }: { saved: SavedEpisode }): VNode {
  const steps = episode.steps.map(toShownStep);
  // The step that the URL names did not exist when the browser looked for it.
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  return (
    <div class="split wide-aside aside-first">
      <Card title="Transcript">
        <Folded title="System prompt" text={episode.system_prompt} />
        <Folded title="Briefing" text={episode.reset_observation?.stdout} />
        <Transcript steps={steps} />
      </Card>
      <div class="stack sticky">
        <Card title="Result" aside={<Outcome success={row.success} />}>
          <Stats>
            <Stat label="Score">{fixed(row.score, 3)}</Stat>
            <Stat label="Steps">
              {row.steps}
              <small> / {row.max_steps}</small>
            </Stat>
            <Stat label="Host health">{percent(row.health)}</Stat>
            <Stat label="Violations" tone={row.violations > 0 ? "bad" : "plain"}>
              {row.violations}
            </Stat>
          </Stats>
          <p class="about">{inert(row.stop_reason)}</p>
        </Card>
        <RewardCard steps={steps} />
      </div>
    </div>
  );
}

export function TrajectoryPage({ file, number }: { file: string; number: number }): VNode {
  const loaded = useJson<SavedEpisode>(`/api/runs/${encodeURIComponent(file)}/${number}`);
  const { row, episodesInRun = 0 } = loaded.data ?? {};
  const trail = [HOME, { label: inert(row?.model ?? "Run"), href: runHref(file) }];
  const about = row && `${hostName(row)} · episode ${number} of ${episodesInRun}`;
  return (
    <>
      <PageHead title={inert(row?.task ?? "Episode")} about={about} trail={trail}>
        {row && number > 1 && (
          <Link class="button" href={episodeHref(file, number - 1)}>
            Previous
          </Link>
        )}
        {number < episodesInRun && (
          <Link class="button" href={episodeHref(file, number + 1)}>
            Next
          </Link>
        )}
      </PageHead>
      <Await loaded={loaded}>{(saved) => <Trajectory saved={saved} />}</Await>
    </>
  );
}
