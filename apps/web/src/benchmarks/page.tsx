import type { VNode } from "preact";
import { ComparePage } from "./compare.js";
import { EpisodesPage } from "./episodes.js";
import { Overview } from "./overview.js";
import { RunPage } from "./run.js";
import { TrajectoryPage } from "./trajectory.js";

export function BenchmarksPage({ path }: { path: string[] }): VNode {
  const [view, file, number] = path.map(decodeURIComponent);
  if (view === "compare") return <ComparePage />;
  if (view === "episodes") return <EpisodesPage />;
  if (view !== "runs" || !file) return <Overview />;
  return number ? <TrajectoryPage file={file} number={Number(number)} /> : <RunPage file={file} />;
}
