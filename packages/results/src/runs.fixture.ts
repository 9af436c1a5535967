import { parseRun } from "./parse.js";
import { episodeSchema, headerSchema } from "./schema.js";

export const PROVENANCE = {
  backend: "local",
  image_hash: "abc",
  task_version: "1",
  isolated: true,
  validator: true,
};

export function step(fields = {}) {
  return {
    step: 1,
    raw_response: '{"command":"ps aux"}',
    command: "ps aux",
    thought: null,
    blocked: false,
    reward: 0.05,
    done: false,
    error: null,
    stdout: "PID",
    stderr: "",
    security_violation: "",
    threats_count: 1,
    ...fields,
  };
}

/** Holds only what the original wrote. */
export function originalEpisode(summary = {}) {
  return {
    benchmark: "bench",
    task: "T01",
    model: "m",
    temperature: 0.08,
    max_tokens: 500,
    max_steps: 45,
    reasoning_on: false,
    reasoning_mode: false,
    api_base_url: "https://models.invalid/v1",
    system_prompt: "Clean the host.",
    checkpoints: [],
    steps: [step()],
    summary: {
      start_time: "2026-01-01T00:00:00.000001",
      end_time: "2026-01-01T00:00:02.000001",
      time_taken: 2,
      total_threats: 1,
      neutralized_threats: 1,
      stop_reason: "Episode completed",
      steps_taken: 2,
      final_score: 0.9,
      success: true,
      ...summary,
    },
  };
}

export function episode(fields = {}, summary = {}) {
  const base = originalEpisode({ health: 1, ...summary });
  return episodeSchema.parse({ ...base, seed: 0, provenance: PROVENANCE, ...fields });
}

export const FAILED = { success: false, final_score: 0.3, neutralized_threats: 0 };
export const UNSCORED = {
  success: false,
  final_score: null,
  stop_code: "provider_fault",
  stop_reason: "429",
};

export function header(fields = {}, settings = {}) {
  return headerSchema.parse({
    format_version: 1,
    run_id: crypto.randomUUID(),
    benchmark: "bench",
    model: "m",
    timestamp: "2026-01-01T00:00:00.000Z",
    product_version: "0.1.0",
    settings: {
      task_ids: ["T01"],
      variant: "classic",
      seed: 0,
      repeats: 1,
      max_steps: 45,
      time_limit_s: null,
      validator: true,
      api_base_url: "https://models.invalid/v1",
      temperature: 0.08,
      max_tokens: 500,
      reasoning_effort: null,
      reply_format: "json",
      reasoning: false,
      small_model: false,
      history_chars: null,
      max_output_chars: null,
      ...settings,
    },
    ...fields,
  });
}

export function run(episodes, fields = {}, settings = {}) {
  return parseRun({ ...header(fields, settings), run_details: episodes });
}

export function originalRun(episodes) {
  return parseRun({
    benchmark: "bench",
    model: "m",
    timestamp: "2026-01-01T00:00:00",
    run_details: episodes,
  });
}
