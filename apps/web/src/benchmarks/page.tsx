import type { VNode } from "preact";
import { ComparePage } from "./compare.js";
import { EpisodesPage } from "./episodes.js";
import { Overview } from "./overview.js";
import { RunPage } from "./run.js";
import { TrajectoryPage } from "./trajectory.js";

export function BenchmarksPage({ path }: { path: string[] }): VNode {
  const [view, file, episode] = path;
  if (view === "compare") return <ComparePage />;
  if (view === "episodes") return <EpisodesPage />;
  if (view !== "runs" || !file) return <Overview />;
  return episode ? <TrajectoryPage file={file} name={episode} /> : <RunPage file={file} />;
}
