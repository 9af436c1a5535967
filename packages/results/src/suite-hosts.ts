import type { Provenance, Variant } from "@agentrology/env/contract";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { RunHeader, RunSettings, SuiteLabel } from "./schema.js";
import { holdsSeed } from "./seeds.js";
import { isAsPlanned } from "./settings.js";
import type { EpisodeSummary } from "./summary.js";

/** Why an arena's hosts are not the suite's, even on the suite's seeds. Null if they are. */
export function departureFromSuite(suite: SuiteLabel, variant: Variant, arena: Provenance): string | null {
  const { generator } = VARIANT_TRAITS[variant];
  const version = suite.task_versions[generator];
  if (arena.task_version !== version)
    return `it plays task version ${arena.task_version}, and the suite is of version ${version}`;
  const [has, needs] = [arena.own_techniques ?? [], suite.own_techniques].map(
    (ids) => ids.join(", ") || "none",
  );
  if (generator === "incidents" && has !== needs)
    return `its own techniques are ${has}, and the suite's are ${needs}`;
  return null;
}

/** Whether the episode had one of the suite's hosts, and the suite's budgets. */
export function isOfSuite(settings: RunSettings, episode: EpisodeSummary): boolean {
  const { suite, task_ids, seed, repeats } = settings;
  return (
    suite != null &&
    task_ids.includes(episode.task) &&
    holdsSeed([seed, seed + repeats - 1], episode.seed) &&
    isAsPlanned(settings, episode) &&
    !(episode.provenance && departureFromSuite(suite, episode.variant, episode.provenance))
  );
}

/** A user's own suite may have secret seeds and private techniques. */
export function isOfOwnSuite(header: Partial<RunHeader> | null | undefined): boolean {
  return header?.settings?.suite?.built_in === false;
}

export function describeSuite({ name, version, digest }: SuiteLabel): string {
  return `suite ${name}, version ${version}, digest ${digest}`;
}
