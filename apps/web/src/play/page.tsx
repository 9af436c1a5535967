import type { EpisodeView, ResetOptions } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Reference } from "../api.js";
import { EstateMap } from "../debrief/map.js";
import { Story } from "../debrief/story.js";
import { DEBRIEF_ID, DebriefCard, endedOf } from "../debrief/summary.js";
import { hostName, StatusCard, taskNames } from "../shared/episode.js";
import type { ApiError } from "../shared/request.js";
import { goToTop, Link, replaceAddress, useQuery } from "../shared/router.js";
import { FINISH_LABEL, rewardParts, totalReward, Walkthrough } from "../shared/step.js";
import { count, inert } from "../shared/text.js";
import { Await, Banner, Card, Notice, PageHead, Reward } from "../shared/ui.js";
import { alertIn } from "./briefing.js";
import { FindingsForm } from "./findings.js";
import { type PlayState, play, usePlayState } from "./session.js";
import { CHOICES, Setup } from "./setup.js";
import type { Saved } from "./storage.js";
import { Terminal } from "./terminal.js";

function Rewards({ episode }: { episode: EpisodeView }): VNode {
  const { steps, finish, variant, done } = episode;
  return (
    <Card title="Rewards" aside={<Reward value={totalReward(steps, finish)} />}>
      {steps.length === 0 && !done && <p class="muted">Each command is one step. Its reward appears here.</p>}
      {VARIANT_TRAITS[variant].feedback !== "labels" && !done && (
        <p class="muted">In {variant}, the parts are shown at the end.</p>
      )}
      <ol class="rows rewards">
        {finish && (
          <li>
            <span class="grow">
              {FINISH_LABEL}
              <small>{rewardParts(finish.reward_breakdown)}</small>
            </span>
            <Reward value={finish.reward} />
          </li>
        )}
        {steps.toReversed().map((step) => (
          <li key={step.step}>
            <span class="muted number">{step.step}</span>
            <span class="grow">
              <code>{inert(step.command)}</code>
              <small>{rewardParts(step.reward_breakdown)}</small>
              {step.security_violation && <small class="bad">{inert(step.security_violation)}</small>}
            </span>
            <Reward value={step.reward} />
          </li>
        ))}
      </ol>
    </Card>
  );
}

function ReferenceSolution({ reference }: { reference: Reference | undefined }): VNode {
  const [error, setError] = useState<ApiError>();
  function load(): void {
    setError(undefined);
    play.loadReference().catch(setError);
  }
  return (
    <details class="card reference" onToggle={(event) => event.currentTarget.open && load()}>
      <summary>Reference solution</summary>
      <Await loaded={{ data: reference, error }}>
        {({ commands, reasons }) => (
          <Walkthrough steps={commands.map((command, index) => ({ command, reason: reasons[index] }))} />
        )}
      </Await>
    </details>
  );
}

/** They stand apart from Give up, so that its second click cannot land on one of them. */
function WhatNext({ busy, replayable = [] }: { busy: boolean; replayable?: string[] }): VNode {
  function chooseAnother(): void {
    replaceAddress(`/web${play.state.saved?.choice ?? ""}`);
    play.leave();
    goToTop();
  }
  return (
    <div class="actions">
      {replayable.length > 0 && (
        <button type="button" disabled={busy} onClick={() => play.retry(replayable)}>
          Run my {count(replayable.length, "command")} again
        </button>
      )}
      <button type="button" disabled={busy} onClick={() => play.retry()}>
        Try again
      </button>
      <button type="button" class="primary" disabled={busy} onClick={chooseAnother}>
        New episode
      </button>
    </div>
  );
}

function Episode({ saved, state }: { saved: Saved; state: PlayState }): VNode {
  const { episode, options, lost, reference, wasEnded } = saved;
  const { episode_id, task_ids, variant, threats, done, steps } = episode;
  const { busy } = state;
  const isIncident = VARIANT_TRAITS[variant].generator === "incidents";
  const label = task_ids.length === 1 && !isIncident ? threats[0]?.label : undefined;
  const title = isIncident
    ? `Incident ${options.task_id}`
    : `${taskNames(task_ids)} ${inert(label ?? "")}`.trim();
  const ended = endedOf(episode);
  const alert = isIncident && !done ? alertIn(episode.briefing) : undefined;

  // The choice was made far down a list. And at the end the prompt goes, which had the focus.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (done || lost) document.getElementById(done ? DEBRIEF_ID : "main")?.focus({ preventScroll: true });
  }, [episode_id, done, lost]);

  return (
    <>
      {lost && (
        <Banner tone="bad">
          {inert(lost)} Your transcript is kept below, and the same seed gives the same host.
          <WhatNext busy={busy} replayable={steps.map((step) => step.command)} />
        </Banner>
      )}
      <PageHead title={title} about={hostName({ variant, seed: options.seed ?? null })}>
        <button type="button" disabled={busy || done || Boolean(lost)} onClick={() => play.giveUp()}>
          Give up
        </button>
      </PageHead>
      <section class="stack" id={DEBRIEF_ID} tabIndex={-1} aria-label={done ? "How it ended" : undefined}>
        <EstateMap ended={ended} />
        <div class={done ? "split aside-first" : "split"}>
          <div class="sticky desk">
            {alert && (
              <p class="notice alert">
                <b class="warn">Alert</b> {inert(alert)}
              </p>
            )}
            <Terminal key={episode_id} saved={saved} state={state} />
            <p class="hint wide-only">
              <kbd>↑</kbd> <kbd>↓</kbd> history · <kbd>Shift</kbd> <kbd>Enter</kbd> new line · Each command
              runs in a new shell · <code>exit</code> ends the episode
            </p>
          </div>
          <div class="stack">
            {ended && (
              <DebriefCard ended={ended}>
                <WhatNext busy={busy} />
              </DebriefCard>
            )}
            {(done || wasEnded) && <ReferenceSolution reference={reference} />}
            <StatusCard episode={episode} />
            {isIncident && !done && !lost && <FindingsForm saved={saved} state={state} />}
            {!isIncident && <Rewards episode={episode} />}
          </div>
        </div>
        <Story debrief={episode.debrief} />
      </section>
    </>
  );
}

export function PlayPage(): VNode {
  const state = usePlayState();
  const { saved, copied, error, offline, busy } = state;
  // An episode has the bare address, so one that names a host always leads to that choice.
  const query = useQuery();
  const isChoosing = !saved || CHOICES.some((name) => query.has(name));

  function start(options: ResetOptions): void {
    void play.start(options, location.search, () => {
      if (location.pathname.startsWith("/web")) replaceAddress("/web");
    });
  }

  return (
    <>
      {error && <Banner tone="bad">{inert(error)}</Banner>}
      {offline && <Banner tone="warn">{offline} Trying again. No command will run twice.</Banner>}
      {copied && !saved && (
        <Notice>
          This tab is a copy, so its episode stays with the first tab.{" "}
          <button type="button" onClick={() => play.takeOverCopy()}>
            That tab is gone: go on here
          </button>
        </Notice>
      )}
      {isChoosing && saved && !busy && (
        <Notice>
          This tab has an earlier episode, and starting another replaces it.{" "}
          <Link href="/web">Go back to it</Link>
        </Notice>
      )}
      {isChoosing ? <Setup busy={busy} onStart={start} /> : <Episode saved={saved} state={state} />}
    </>
  );
}
