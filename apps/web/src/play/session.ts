import type { EpisodeView, ResetOptions } from "@agentrology/env/contract";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, request } from "../shared/request.js";

/** Kept for the tab, so a reload keeps the episode and another tab has its own. */
const STORAGE_KEY = "session";

export interface Play {
  /** Undefined until the server has said whether there is one. */
  episode: EpisodeView | null | undefined;
  /** The command that is running. */
  running: string | undefined;
  busy: boolean;
  error: string | undefined;
  start(options: ResetOptions): Promise<void>;
  /** Resolves to whether the command reached the host. */
  run(command: string): Promise<boolean>;
  giveUp(): Promise<void>;
  leave(): Promise<void>;
}

export function callSession<T>(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<T> {
  // With no id the call would reach the shared session, which is not this page's.
  return request<T>(path, { method, body, sessionId: sessionStorage.getItem(STORAGE_KEY) ?? "none" });
}

async function closeSession(): Promise<void> {
  // If the call fails, the session has gone already or will expire.
  if (sessionStorage.getItem(STORAGE_KEY)) await callSession("DELETE", "/session").catch(() => {});
  sessionStorage.removeItem(STORAGE_KEY);
}

export function usePlay(): Play {
  const [episode, setEpisode] = useState<Play["episode"]>(
    sessionStorage.getItem(STORAGE_KEY) ? undefined : null,
  );
  const [running, setRunning] = useState<string>();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  async function act(action?: () => Promise<unknown>): Promise<boolean> {
    setBusy(true);
    setError(undefined);
    try {
      await action?.();
      setEpisode((await callSession<{ episode: EpisodeView | null }>("GET", "/session")).episode);
      return true;
    } catch (failure) {
      const { code, message } = failure as ApiError;
      const isLost = ["UNKNOWN_SESSION", "ARENA_FAULT", "NO_EPISODE"].includes(code);
      if (code === "UNKNOWN_SESSION") sessionStorage.removeItem(STORAGE_KEY);
      setEpisode((current) => (isLost ? null : (current ?? null)));
      setError(isLost ? `${message} Start a new episode.` : message);
      return false;
    } finally {
      setBusy(false);
      setRunning(undefined);
    }
  }

  useEffect(() => {
    if (episode === undefined) void act();
  }, []);

  return {
    episode,
    running,
    busy,
    error,
    async start(options) {
      await act(async () => {
        await closeSession();
        const opened = await request<{ session_id: string }>("/session", {
          method: "POST",
          body: { client: "web" },
        });
        sessionStorage.setItem(STORAGE_KEY, opened.session_id);
        await callSession("POST", "/reset", options);
      });
    },
    run(command) {
      setRunning(command);
      return act(() => callSession("POST", "/step", { action: { command } }));
    },
    async giveUp() {
      await act(() => callSession("POST", "/finish"));
    },
    async leave() {
      await closeSession();
      setError(undefined);
      setEpisode(null);
    },
  };
}
