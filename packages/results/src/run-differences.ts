import { settingsAsPlayed } from "./settings.js";
import { describeSuite } from "./suite-hosts.js";
import type { EpisodeSummary, RunSummary } from "./summary.js";

export interface SettingDifference {
  setting: string;
  /** As text. `none` where a run has no value, and a list where its episodes have several. */
  a: string;
  b: string;
}

/** These are known by episode: a provider can refuse a setting, and a resume can move a run elsewhere. */
const BY_EPISODE: Record<string, (episode: EpisodeSummary) => unknown> = {
  variant: (episode) => episode.variant,
  max_steps: (episode) => episode.max_steps,
  api_base_url: (episode) => episode.api_base_url,
  max_tokens: (episode) => episode.max_tokens,
  temperature: (episode) => episode.temperature,
  reasoning_effort: (episode) => episode.reasoning_effort,
  system_prompt: (episode) => episode.prompt_hash,
  task_version: (episode) => episode.provenance?.task_version,
  image_hash: (episode) => episode.provenance?.image_hash,
  packages_hash: (episode) => episode.provenance?.packages_hash,
  own_techniques: (episode) => episode.provenance?.own_techniques,
  backend: (episode) => episode.provenance?.backend,
  isolated: (episode) => episode.provenance?.isolated,
  validator: (episode) => episode.provenance?.validator,
};

/** A model's run may have been played without these, though it asked for them. */
const REFUSABLE = ["max_tokens", "temperature", "reasoning_effort"];

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).sort().join(" ");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "none");
}

/** Every setting of the file, those that this release does not know included. */
function settingsOf({ header, episodes }: RunSummary): Map<string, string> {
  const { model, agent, product_version, settings } = header;
  const asked = Object.entries({
    model,
    agent,
    product_version,
    ...(settings && settingsAsPlayed(settings)),
    suite: settings?.suite && describeSuite(settings.suite),
  });
  const texts = new Map(asked.map(([name, value]) => [name, asText(value)]));
  const scored = episodes.filter((episode) => episode.score !== null);
  for (const [name, read] of scored.length > 0 ? Object.entries(BY_EPISODE) : []) {
    const used = [...new Set(scored.map((episode) => asText(read(episode))))].sort().join(", ");
    const wanted = texts.get(name) ?? used;
    const isAsAsked = wanted === used || agent !== "model" || !REFUSABLE.includes(name);
    texts.set(name, isAsAsked ? used : `${used} (asked for ${wanted})`);
  }
  return texts;
}

export function settingDifferences(a: RunSummary, b: RunSummary): SettingDifference[] {
  const [first, second] = [settingsOf(a), settingsOf(b)];
  return [...new Set([...first.keys(), ...second.keys()])]
    .map((setting) => ({ setting, a: first.get(setting) ?? "none", b: second.get(setting) ?? "none" }))
    .filter((difference) => difference.a !== difference.b);
}
