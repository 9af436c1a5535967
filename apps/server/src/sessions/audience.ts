// Decides what each viewer sees of an episode. It looks at no other episode, so a change in one row says nothing of another.
import type { EpisodeView } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { LiveEpisode, LiveRow } from "@agentrology/web/api";
import { type BoardEpisode, type Snapshot, wholeSnapshot } from "./board-episode.js";

/** A `player` holds the link that came with the episode's reset. */
export type Audience = "operator" | "player" | "onlooker";

function isHidden({ variant, done }: EpisodeView): boolean {
  return VARIANT_TRAITS[variant].seeded && !done;
}

/** A task's id says what kind of threat to look for, which a hidden episode's observations do not. */
export function withoutHiddenTask(view: EpisodeView): EpisodeView {
  return isHidden(view) ? { ...view, task_ids: [] } : view;
}

/** A seeded episode is the answer to every other on its host, running or still to come. */
function isSealed({ variant }: EpisodeView, audience: Audience): boolean {
  return audience === "onlooker" && VARIANT_TRAITS[variant].seeded;
}

/** A recording holds other clients' episodes with their answers, so it is for the operator alone. */
export function mayReadRun(header: { agent?: unknown } | null | undefined, audience: Audience): boolean {
  return audience === "operator" || header?.agent !== "recorded";
}

function shownTo(audience: Audience, { own, revealed }: Snapshot): EpisodeView {
  if (audience === "operator") return revealed;
  // Clients often name an episode after its task and seed.
  if (!isSealed(own, audience)) return isHidden(own) ? { ...withoutHiddenTask(own), episode_id: "" } : own;
  const { variant, max_steps, done } = own;
  const nothing = { episode_id: "", task_ids: [], seed: null, briefing: "", threats: [], steps: [] };
  return { ...nothing, variant, max_steps, done, health: null, active_threats: null, debrief: null };
}

export function viewFor(episode: BoardEpisode, audience: Audience): EpisodeView {
  return shownTo(audience, wholeSnapshot(episode));
}

export function rowFor(episode: BoardEpisode, audience: Audience): LiveRow {
  const { id, number, session, client, status, snapshot, steps, violations } = episode;
  const { episode_id, task_ids, variant, seed, max_steps, threats } = shownTo(audience, snapshot);
  return {
    id,
    number,
    session,
    client,
    status,
    sealed: isSealed(snapshot.own, audience),
    episode_id,
    task_ids,
    variant,
    seed,
    steps,
    max_steps,
    violations,
    threats: threats.map(({ threat_id, score, neutralised }) => ({ threat_id, score, neutralised })),
    score: snapshot.own.debrief?.result.score ?? null,
  };
}

export function detailFor(episode: BoardEpisode, audience: Audience): LiveEpisode {
  const row = rowFor(episode, audience);
  if (row.sealed) return { row, view: null, running: null, fault: null };
  return { row, view: viewFor(episode, audience), running: episode.running, fault: episode.fault };
}
