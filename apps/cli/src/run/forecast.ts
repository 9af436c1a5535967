import type { EpisodeSpec } from "@agentrology/agent";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import { describeSuite } from "@agentrology/results/internal";
import type { Plan } from "./plan.js";

/** A prompt has about `first` tokens, and `growth` more with each turn. Going straight to the evidence takes `turns`. */
interface Transcript {
  first: number;
  growth: number;
  turns: number;
}

// Fitted to the reference's prompts from `export --format sft`, as docs/suites.md describes.
const DRILL: Transcript = { first: 410, growth: 150, turns: 4 };
const HARDEST: Transcript = { first: 6200, growth: 620, turns: 43 };
const TIERS: Record<string, Transcript> = {
  I1: { first: 2900, growth: 360, turns: 15 },
  I2: { first: 3900, growth: 330, turns: 23 },
  I3: { first: 4500, growth: 350, turns: 31 },
};
const BRIEFING_TOKENS = 1300;
const CHARACTERS_A_TOKEN = 2.5;

export interface Forecast {
  episodes: number;
  /** Prompt tokens, if each episode has only the looks and repairs that its answer needs. */
  brisk: number;
  /** Prompt tokens, if each uses every step. */
  full: number;
}

/** Each request sends the whole history again, so the cost grows with the square of the turns. */
function tokensOf({ first, growth }: Transcript, turns: number, longestPrompt: number): number {
  let tokens = 0;
  for (let turn = 0; turn < turns; turn++) tokens += Math.min(first + growth * turn, longestPrompt);
  return tokens;
}

export function forecast(specs: Iterable<EpisodeSpec>, historyChars?: number | null): Forecast {
  const longestPrompt = BRIEFING_TOKENS + (historyChars ?? Number.POSITIVE_INFINITY) / CHARACTERS_A_TOKEN;
  const total = { episodes: 0, brisk: 0, full: 0 };
  for (const { task, variant, max_steps } of specs) {
    const transcript = VARIANT_TRAITS[variant].generator === "drills" ? DRILL : (TIERS[task] ?? HARDEST);
    total.episodes++;
    total.brisk += tokensOf(transcript, Math.min(transcript.turns, max_steps), longestPrompt);
    total.full += tokensOf(transcript, max_steps, longestPrompt);
  }
  return total;
}

export const roughly = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
}).format;

/** What a run is about to play and, unless a script plays, about how many tokens that takes. */
export function announcement({ header, settings }: Plan, specs: Iterable<EpisodeSpec>): string {
  const { episodes, brisk, full } = forecast(specs, settings.history_chars);
  const suite = settings.suite ? ` of ${describeSuite(settings.suite)}` : "";
  const playing = `Playing ${episodes} episode${episodes === 1 ? "" : "s"}${suite}.`;
  if (episodes === 0 || !["model", "command"].includes(header.agent)) return playing;
  const who = header.agent === "model" ? "Expect" : "An agent that sends a model its whole history needs";
  return `${playing} ${who} about ${roughly(brisk)} prompt tokens at a brisk pace, and ${roughly(full)} if every step is used.`;
}
