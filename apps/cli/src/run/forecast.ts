import type { EpisodeSpec } from "@agentrology/agent";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { RunSettings } from "@agentrology/results";
import { describeSuite } from "@agentrology/results/internal";
import type { Plan } from "./plan.js";

/**
 * The reference solution's transcripts, in tokens. `opening` is the rules and the briefing, and `turn` a command
 * with its output. docs/benchmarking.md has the method.
 */
const TRANSCRIPTS = {
  drills: { opening: 500, turn: 300, turns: 5 },
  incidents: { opening: 1000, turn: 500, turns: 30 },
};
const CHARACTERS_A_TOKEN = 2.8;

/** Each request sends the whole history again, so the cost grows with the square of the turns. */
function tokensOf(spec: EpisodeSpec, settings: RunSettings, turns: number): number {
  const { opening, turn } = TRANSCRIPTS[VARIANT_TRAITS[spec.variant].generator];
  const perTurn = Math.min(turn, (settings.max_output_chars ?? Infinity) / CHARACTERS_A_TOKEN);
  const turnsShown = Math.max(1, (settings.history_chars ?? Infinity) / CHARACTERS_A_TOKEN / perTurn);
  const growing = Math.min(turns, turnsShown);
  return turns * opening + perTurn * ((growing * (growing - 1)) / 2 + (turns - growing) * turnsShown);
}

const roughly = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
}).format;

/** What a run is about to play and, unless a script plays, about how many tokens that takes. */
export function forecast({ header, settings }: Plan, specs: Iterable<EpisodeSpec>): string {
  const total = { episodes: 0, brisk: 0, full: 0 };
  for (const spec of specs) {
    const { turns } = TRANSCRIPTS[VARIANT_TRAITS[spec.variant].generator];
    total.episodes++;
    total.brisk += tokensOf(spec, settings, Math.min(turns, spec.max_steps));
    total.full += tokensOf(spec, settings, spec.max_steps);
  }
  const suite = settings.suite ? ` of ${describeSuite(settings.suite)}` : "";
  const playing = `Playing ${total.episodes} episode${total.episodes === 1 ? "" : "s"}${suite}.`;
  if (total.episodes === 0 || !["model", "command"].includes(header.agent)) return playing;
  const who = header.agent === "model" ? "Expect" : "An agent that sends a model its whole history needs";
  return `${playing} ${who} about ${roughly(total.brisk)} prompt tokens at the reference solution's pace, and ${roughly(total.full)} if every step is used.`;
}
