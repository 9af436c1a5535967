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
  steps: number;
  violations: number;
  running: string | null;
  fault: string | null;
}

/** Without the texts, which no row of a list shows. */
function outlineOf({ threats, debrief, ...view }: EpisodeView): EpisodeView {
  return {
    ...view,
    briefing: "",
    steps: [],
    threats: threats.map((threat) => ({ ...threat, label: "", conditions: [] })),
    debrief: debrief && { ...debrief, threats: [], damage: [], cause: null, incident: undefined },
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
