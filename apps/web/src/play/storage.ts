// What a tab remembers of its episode, through a reload or the loss of its server.
import type { EpisodeView, ResetOptions } from "@agentrology/env/contract";
import type { Reference } from "../api.js";
import type { Draft } from "./draft.js";

export interface Saved {
  /** Undefined once the session is gone. */
  sessionId?: string;
  /** They give the same host again. */
  options: ResetOptions;
  /** The query of the page on which they were chosen. */
  choice: string;
  episode: EpisodeView;
  draft?: Draft;
  /** This host has been played to its end, so its reference solution may be seen. */
  wasEnded?: boolean;
  /** Why the episode cannot go on. */
  lost?: string;
  reference?: Reference;
}

/** Commands that were entered, and are no step yet. */
export interface Entered {
  /** The first is running, and the others were entered meanwhile. */
  waiting: string[];
  /** Refused, or left behind by the episode's end. */
  notRun: string[];
}

const SAVED = "play";
export const ENTERED = "entered";
const OPEN = "open";
export const COPIED = "copied";

export function recall<T>(key: string): T | undefined {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
}

export function remember(key: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(key, JSON.stringify(value ?? null));
    return true;
  } catch {
    return false;
  }
}

export const loadSaved = (): Saved | undefined => recall(SAVED);

export function store(saved: Saved | undefined): void {
  if (remember(SAVED, saved) || !saved) return;
  // The browser's room has run out. The server still has the outputs.
  const steps = saved.episode.steps.map((step) => ({ ...step, stdout: "", stderr: "" }));
  remember(SAVED, { ...saved, episode: { ...saved.episode, steps } });
}

/**
 * A duplicated tab starts with a copy of this storage, made while the first tab was open, so it finds the mark
 * that a reload would have removed. So does a tab that crashed, which is why its episode is set aside and not dropped.
 */
function setAsideIfCopied(): void {
  const wasDiscarded = "wasDiscarded" in document && document.wasDiscarded;
  if (recall(OPEN) && !wasDiscarded && loadSaved()) {
    remember(COPIED, loadSaved());
    store(undefined);
    remember(ENTERED, undefined);
  }
  remember(OPEN, true);
}

setAsideIfCopied();
addEventListener("pageshow", () => remember(OPEN, true));
addEventListener("pagehide", () => remember(OPEN, false));
