import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { EpisodeView } from "@agentrology/env/contract";
import type { EpisodeStatus } from "@agentrology/web/api";

/** An episode at one moment: as its player may see it, and with nothing hidden. */
export interface Snapshot {
  own: EpisodeView;
  revealed: EpisodeView;
}

export interface BoardEpisode {
  /** Random, so that a link never opens another episode after a restart. */
  id: string;
  /** Shows the episode as its own client sees it. */
  key: string;
  number: number;
  session: string;
  client: string;
  status: EpisodeStatus;
  /** Only its outline, once it has been packed. */
  snapshot: Snapshot;
  packed?: string;
  running: string | null;
  fault: string | null;
}

/** Without the long texts, which no row of a list shows. */
function outlineOf(view: EpisodeView): EpisodeView {
  const { threats, steps, debrief } = view;
  return {
    ...view,
    briefing: "",
    threats: threats.map((threat) => ({ ...threat, conditions: [] })),
    steps: steps.map((step) => ({ ...step, command: "", stdout: "", stderr: "", neutralised_threats: [] })),
    debrief: debrief && { ...debrief, threats: [], damage: [], incident: undefined },
  };
}

/** Compresses an ended episode. The server keeps thousands, and few are ever opened. */
export function pack(episode: BoardEpisode): void {
  const { own, revealed } = episode.snapshot;
  const views = own === revealed ? [own] : [own, revealed];
  episode.packed = deflateRawSync(JSON.stringify(views)).toString("latin1");
  episode.snapshot = snapshotOf(views.map(outlineOf));
}

export function wholeSnapshot({ snapshot, packed }: BoardEpisode): Snapshot {
  if (packed === undefined) return snapshot;
  return snapshotOf(JSON.parse(inflateRawSync(Buffer.from(packed, "latin1")).toString()));
}

function snapshotOf([own, revealed = own]: EpisodeView[]): Snapshot {
  return { own, revealed } as Snapshot;
}
