import type { EpisodeView, ResetOptions, StepResult } from "@agentrology/env/contract";
import { isExit, MAX_COMMAND_LENGTH } from "@agentrology/env/internal/pages";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Reference } from "../api.js";
import { type ApiError, request } from "../shared/request.js";
import { commandFor, type Draft, EMPTY_DRAFT, isSurelySaved, mayBeLost } from "./draft.js";
import { COPIED, ENTERED, type Entered, loadSaved, recall, remember, type Saved, store } from "./storage.js";

const RETRY_MS = 1000;

const SESSION_GONE = "The server no longer has this episode: it has restarted, or the session has expired.";

const LOSSES: Record<string, (message: string) => string> = {
  UNKNOWN_SESSION: () => SESSION_GONE,
  SHUTTING_DOWN: () => "The server was stopped.",
  ARENA_FAULT: (message) => `The host was lost, through no fault of yours. ${message}`,
};

export interface PlayState extends Entered {
  saved: Saved | undefined;
  /** The episode of the tab that this one was copied from. */
  copied: Saved | undefined;
  /** An ending that waits for the player's word, as the findings may not be saved. */
  held: "exit" | "give up" | undefined;
  busy: boolean;
  error: string | undefined;
  /** Why the server cannot be reached, while a request is being sent again. */
  offline: string | undefined;
}

function call<T>(
  sessionId: string | undefined,
  method: "GET" | "POST" | "DELETE",
  path: string,
  body?: object,
): Promise<T> {
  // With no id the call would reach the shared session, which is not this page's.
  return request<T>(path, { method, body, sessionId: sessionId ?? "none" });
}

/** Why the server would refuse a command, if it would. */
function refusalOf(command: string): string | undefined {
  const [length, limit] = [command.length, MAX_COMMAND_LENGTH].map((size) => size.toLocaleString("en"));
  return command.length > MAX_COMMAND_LENGTH
    ? `That command has ${length} characters, and the limit is ${limit}. It was not run, and took no step.`
    : undefined;
}

function close(sessionId: string | undefined): Promise<unknown> {
  // If the call fails, the session has gone already or will expire.
  return sessionId ? call(sessionId, "DELETE", "/session").catch(() => {}) : Promise.resolve();
}

/** This tab's episode. It outlives the page's components, so a command goes on while another section is open. */
class Play {
  state: PlayState = {
    saved: loadSaved(),
    copied: recall(COPIED),
    waiting: [],
    notRun: [],
    ...recall<Entered>(ENTERED),
    held: undefined,
    busy: false,
    error: undefined,
    offline: undefined,
  };
  onChange: (() => void) | undefined;

  /** Catches up with the server, as after a reload. A command that was on its way is sent again, and runs once. */
  resume(): Promise<void> {
    return this.act(async () => this.isPlaying() && this.state.waiting.length === 0 && this.refresh());
  }

  /** `onStarted` is called once the episode stands. */
  start(options: ResetOptions, choice: string, onStarted: () => void): Promise<void> {
    return this.act(() => this.open({ options, choice }).then(onStarted));
  }

  /** The same host again. The findings of an episode that was cut short are kept. */
  retry(commands: string[] = []): Promise<void> {
    return this.act(async () => {
      const { options, choice, episode, draft, wasEnded } = this.state.saved as Saved;
      // A server with room for one arena cannot play it later. An incident's would take too long to wait for.
      if (episode.done && VARIANT_TRAITS[episode.variant].generator === "drills")
        await this.loadReference().catch(() => {});
      const carried = episode.done ? { wasEnded: true } : { wasEnded, draft };
      await this.open({ options, choice, reference: this.state.saved?.reference, ...carried });
      this.update({ waiting: commands });
    });
  }

  /** Commands run in the order in which they were entered, each as a step of its own. False if this one cannot. */
  enter(command: string): boolean {
    const error = refusalOf(command);
    this.update(error ? { error } : { waiting: [...this.state.waiting, command], notRun: [], error });
    if (!error) void this.act(async () => {});
    return !error;
  }

  edit(changes: Partial<Draft>): void {
    this.amend({ draft: { ...(this.state.saved?.draft ?? EMPTY_DRAFT), ...changes } });
  }

  saveAndExit(): Promise<void> {
    return this.act(async () => {
      const { draft = EMPTY_DRAFT, episode } = this.state.saved as Saved;
      const save = isSurelySaved(draft, episode) ? [] : [commandFor(draft, episode)];
      const [refusal] = save.map(refusalOf);
      if (refusal) throw new Error(refusal);
      // If the save fails, the exit is held like any other.
      this.update({ waiting: [...save, "exit"], notRun: [] });
    });
  }

  giveUp(): Promise<void> {
    return this.act(async () =>
      this.mayLoseFindings() ? this.update({ held: "give up" }) : this.move("/finish"),
    );
  }

  endUnsaved(): Promise<void> {
    const { held } = this.state;
    return this.act(() => {
      if (held === "give up") return this.move("/finish");
      this.update({ waiting: ["exit"], notRun: [] });
      return this.runNext();
    });
  }

  leave(): void {
    if (this.state.busy) return;
    void close(this.state.saved?.sessionId);
    this.update({ saved: undefined, error: undefined, notRun: [] });
  }

  takeOverCopy(): Promise<void> {
    this.update({ saved: this.state.copied, copied: undefined });
    return this.resume();
  }

  async loadReference(): Promise<void> {
    const { options, reference } = this.state.saved as Saved;
    if (reference) return;
    const loaded = await request<Reference>("/api/reference", { method: "POST", body: options });
    if (JSON.stringify(this.state.saved?.options) === JSON.stringify(options))
      this.amend({ reference: loaded });
  }

  private isPlaying(): boolean {
    const { saved } = this.state;
    return saved !== undefined && !saved.lost && !saved.episode.done;
  }

  private mayLoseFindings(): boolean {
    const { draft, episode } = this.state.saved as Saved;
    return mayBeLost(draft, episode);
  }

  private update(changes: Partial<PlayState>): void {
    this.state = { ...this.state, ...changes };
    if ("saved" in changes) store(changes.saved);
    if ("copied" in changes) remember(COPIED, changes.copied);
    remember(ENTERED, { waiting: this.state.waiting, notRun: this.state.notRun });
    this.onChange?.();
  }

  private amend(changes: Partial<Saved>): void {
    this.update({ saved: { ...(this.state.saved as Saved), ...changes } });
  }

  /** Does one thing at a time, and then runs the commands that wait. */
  private async act(action: () => Promise<unknown>): Promise<void> {
    if (this.state.busy) return;
    this.update({ busy: true, error: undefined, held: undefined });
    try {
      await action();
      await this.runWaiting();
    } catch (failure) {
      const { code, message } = failure as ApiError;
      const lost = this.isPlaying() && LOSSES[code]?.(message);
      if (lost) this.amend({ lost });
      else this.update({ error: message });
    }
    const { waiting, notRun } = this.state;
    this.update({ busy: false, waiting: [], notRun: [...notRun, ...waiting] });
  }

  private async open({ options, ...kept }: Omit<Saved, "episode">): Promise<void> {
    await close(this.state.saved?.sessionId);
    const { session_id: sessionId } = await request<{ session_id: string }>("/session", {
      method: "POST",
      body: { client: "web" },
    });
    try {
      const { metadata } = await call<StepResult>(sessionId, "POST", "/reset", options);
      const episode = (await this.fetchEpisode(sessionId)) as EpisodeView;
      const sameHost = { ...options, host_time: metadata.provenance?.host_time };
      this.update({
        saved: { ...kept, sessionId, options: sameHost, episode },
        copied: undefined,
        notRun: [],
      });
    } catch (failure) {
      void close(sessionId);
      throw failure;
    }
  }

  private async runWaiting(): Promise<void> {
    while (this.state.waiting.length > 0 && this.isPlaying()) {
      const [next = ""] = this.state.waiting;
      if (isExit(next, VARIANT_TRAITS.incident) && this.mayLoseFindings())
        return this.update({ held: "exit" });
      await this.runNext();
    }
  }

  private async runNext(): Promise<void> {
    const [command] = this.state.waiting;
    const taken = (this.state.saved as Saved).episode.steps.length;
    // The step's number makes it safe to send again: the server runs it once.
    await this.move("/step", { action: { command }, step: taken + 1 });
    const { saved, waiting } = this.state;
    if (saved?.episode.steps[taken]?.command === command) this.update({ waiting: waiting.slice(1) });
    else if (!saved?.lost) throw new Error("This episode was played on in another tab.");
  }

  private async move(path: string, body?: object): Promise<void> {
    await this.untilAnswered(() => call(this.state.saved?.sessionId, "POST", path, body)).catch(
      (failure: ApiError) => {
        // An earlier try, whose reply was lost, may have taken the step or ended the episode.
        if (!["WRONG_STEP", "NO_EPISODE"].includes(failure.code)) throw failure;
      },
    );
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    const episode = await this.fetchEpisode(this.state.saved?.sessionId);
    this.amend(episode ? { episode } : { lost: "The host was lost, through no fault of yours." });
  }

  private async fetchEpisode(sessionId: string | undefined): Promise<EpisodeView | null> {
    return (
      await this.untilAnswered(() => call<{ episode: EpisodeView | null }>(sessionId, "GET", "/session"))
    ).episode;
  }

  private async untilAnswered<T>(send: () => Promise<T>): Promise<T> {
    try {
      while (true) {
        try {
          return await send();
        } catch (failure) {
          const { isUnanswered, message } = failure as ApiError;
          if (!isUnanswered) throw failure;
          this.update({ offline: message });
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
    } finally {
      if (this.state.offline) this.update({ offline: undefined });
    }
  }
}

export const play = new Play();

export function usePlayState(): PlayState {
  const [state, setState] = useState(play.state);
  useLayoutEffect(() => {
    play.onChange = () => setState(play.state);
    void play.resume();
    return () => {
      play.onChange = undefined;
    };
  }, []);
  return state;
}
