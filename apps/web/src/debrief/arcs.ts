// Lays out the arrows between things that stand in a line.

/** Each thing spans this many tracks of the grid, so that arrows arrive and leave at different points of it. */
export const TRACKS = 3;

export interface Arc {
  /** Lines of the grid, from 1. */
  start: number;
  end: number;
  /** It points at its start. */
  isBackward: boolean;
  /** How far out it runs, from 1. Two that overlap never share a lane. */
  lane: number;
}

/** `links` hold places in the line, from 0. The arcs are in their order. */
export function arcsOf(links: { from: number; to: number }[]): Arc[] {
  const arcs = links.map(({ from, to }) => {
    const [leaves, arrives] = [from * TRACKS + 3, to * TRACKS + 2];
    return {
      start: Math.min(leaves, arrives),
      end: Math.max(leaves, arrives),
      isBackward: to < from,
      lane: 0,
    };
  });
  for (const arc of arcs.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const overlapping = arcs.filter(({ start, end }) => start < arc.end && arc.start < end);
    arc.lane = 1 + lanesOf(overlapping);
  }
  return arcs;
}

export function lanesOf(arcs: Arc[]): number {
  return Math.max(0, ...arcs.map(({ lane }) => lane));
}
