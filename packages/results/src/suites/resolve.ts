import { scryptSync } from "node:crypto";
import type { Additions } from "@agentrology/env";
import { tidyDials } from "@agentrology/env/contract";
import { generatorOf, pinnableIds } from "@agentrology/env/internal";
import { VARIANT_TRAITS, variantOfTask } from "@agentrology/env/internal/variants";
import type { RunSettings, SuiteLabel } from "../schema.js";
import { type Budgets, tasksOnHost } from "../settings.js";
import { BUILT_IN_SUITES, builtInSuite, suiteFileSchema } from "./definition.js";
import { budgetsOf, checkDials, isIncident, refuse, resolveHosts } from "./hosts.js";

type Hosts = Budgets &
  Pick<RunSettings, "task_ids" | "seed" | "repeats" | "time_limit_s" | "techniques" | "dials">;

/** The settings that a suite fixes. */
export type SuiteSettings = Hosts & { suite: SuiteLabel };

const DIGEST_BYTES = 8;

/** A slow hash, as a digest is published and a fast one would let a secret seed be found by trying them all. */
function digestOf(facts: unknown): string {
  const text = JSON.stringify(facts, (_, value) =>
    typeof value === "function" ? String(value).replaceAll("\r\n", "\n") : value,
  );
  return scryptSync(text, "agentrology suite", DIGEST_BYTES).toString("hex");
}

function parseSuite(input: unknown) {
  const builtIn = typeof input === "string" ? builtInSuite(input.trim().toLowerCase()) : undefined;
  if (typeof input === "string" && !builtIn)
    refuse(`Unknown suite "${input}". The built-in suites are ${BUILT_IN_SUITES.join(" and ")}.`);
  const parsed = suiteFileSchema.safeParse(builtIn ?? input);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
    refuse(`This is not a suite. ${problems.join("; ")}.`);
  }
  if (!builtIn && BUILT_IN_SUITES.includes(parsed.data.name.toLowerCase()))
    refuse(`"${parsed.data.name}" is the name of a built-in suite. Give yours another.`);
  return { ...parsed.data, built_in: builtIn !== undefined };
}

const sorted = (ids: string[]): string[] => [...new Set(ids)].sort();
const byId = <Item extends { id: string }>(items: Item[]): Item[] =>
  items.toSorted((a, b) => (a.id < b.id ? -1 : 1));

function addedTechniques({ task_ids }: Pick<Hosts, "task_ids">, own: Additions): Additions["techniques"] {
  return task_ids.some(isIncident) ? byId(own.techniques) : [];
}

function labelOf(
  { name, version, built_in }: Pick<SuiteLabel, "name" | "version" | "built_in">,
  hosts: Hosts,
  own: Additions,
): SuiteLabel {
  const { task_ids, variant, seed, repeats, max_steps, incident_max_steps, time_limit_s, techniques } = hosts;
  const variants = task_ids.map((id) => variantOfTask(id, variant));
  const task_versions = Object.fromEntries(
    variants.map((played) => [VARIANT_TRAITS[played].generator, generatorOf(played).version]),
  );
  const drills = byId(own.tasks).filter(({ id }) => task_ids.flatMap(tasksOnHost).includes(id));
  const added = addedTechniques(hosts, own);
  const digest = digestOf([
    [name, version, built_in, task_versions],
    [task_ids, variant, seed, repeats, techniques, drills, added],
    [max_steps, incident_max_steps, hosts.estate_max_steps, time_limit_s],
    ...(hosts.dials ? [hosts.dials] : []),
  ]);
  return { name, version, digest, built_in, task_versions, own_techniques: added.map(({ id }) => id) };
}

/** The hosts and budgets of a built-in suite's name, or of the JSON of a suite file. `own` is from `--task-file`. */
export function resolveSuite(input: unknown, own: Additions = { tasks: [], techniques: [] }): SuiteSettings {
  const file = parseSuite(input);
  const task_ids = resolveHosts(file.task_ids, own.tasks);
  const hasIncidents = task_ids.some(isIncident);
  const drill = task_ids.find((id) => !isIncident(id));
  if (drill && VARIANT_TRAITS[file.variant].generator !== "drills")
    refuse(`${drill} is a drill, so it has no variant ${file.variant}.`);

  const [techniques, own_techniques] = [sorted(file.techniques), sorted(file.own_techniques)];
  if (!hasIncidents && techniques.length + own_techniques.length > 0)
    refuse(`Techniques are for incidents, and the suite ${file.name} has none.`);
  // A seed draws its incident from the whole library, so one technique more or less gives other hosts.
  const added = addedTechniques({ task_ids }, own);
  const [needed, given] = [own_techniques, added.map(({ id }) => id)].map((ids) => ids.join(", ") || "none");
  if (needed !== given) {
    refuse(
      `The techniques from --task-file must be the own_techniques of the suite ${file.name} (${needed}), and they are: ${given}.`,
    );
  }
  const known = pinnableIds(added);
  const unknown = techniques.find((id) => !known.includes(id));
  if (unknown) refuse(`Unknown technique "${unknown}". \`agentrology tasks\` lists them.`);

  const dials = tidyDials(file.dials);
  if (dials && !hasIncidents) refuse(`Dials are for incidents, and the suite ${file.name} has none.`);
  checkDials({ task_ids, seed: file.seed, techniques, dials }, added);

  const settings = {
    task_ids,
    ...budgetsOf(task_ids, file.variant, file.max_steps, dials),
    seed: file.seed,
    repeats: file.repeats,
    time_limit_s: file.time_limit_s ?? null,
    ...(techniques.length > 0 && { techniques }),
    ...(dials && { dials }),
  };
  const { name, version, built_in } = file;
  return { ...settings, suite: labelOf({ name, version: String(version), built_in }, settings, own) };
}

/** Whether this release and these additions give a recorded suite the hosts that it had. */
export function isSameSuite(hosts: Hosts, suite: SuiteLabel, own: Additions): boolean {
  return labelOf(suite, hosts, own).digest === suite.digest;
}
