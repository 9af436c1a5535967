import { writeFile } from "node:fs/promises";
import { join } from "node:path";

export const HOSTILE = '<script>document.title="ran"</script><img src=x onerror=alert(1)>';

function step(number, command, fields = {}) {
  return {
    step: number,
    raw_response: JSON.stringify({ command }),
    command,
    thought: null,
    blocked: false,
    reward: 0.05,
    done: false,
    error: null,
    stdout: "",
    stderr: "",
    security_violation: "",
    threats_count: 1,
    ...fields,
  };
}

/** An invented episode with only the fields that the original wrote. */
function savedEpisode(model, task, success) {
  return {
    benchmark: "test",
    task,
    model,
    temperature: 0,
    max_tokens: 500,
    max_steps: 45,
    reasoning_on: true,
    reasoning_mode: true,
    api_base_url: "https://models.invalid/v1",
    system_prompt: "Clean the host.",
    checkpoints: [],
    steps: [
      step(1, "cat /tmp/note", { stdout: HOSTILE, thought: `Look first. ${HOSTILE}` }),
      step(2, `sudo echo '${HOSTILE}'`, {
        blocked: true,
        reward: -0.3,
        security_violation: "No privilege tools",
      }),
      step(3, "kill 97", { reward: success ? 1 : 0, done: success }),
    ],
    summary: {
      start_time: "2026-01-01T00:00:00",
      end_time: "2026-01-01T00:00:02",
      time_taken: 2,
      total_threats: 1,
      neutralized_threats: Number(success),
      stop_reason: success ? "Episode completed" : "Max steps reached",
      steps_taken: 3,
      final_score: success ? 0.98 : 0.001,
      success,
    },
  };
}

/** `outcomes` go to T01, T02, T03 and round again. */
export async function saveRun(dir, file, model, outcomes) {
  const run_details = outcomes.map((success, index) => savedEpisode(model, `T0${(index % 3) + 1}`, success));
  const run = { benchmark: "test", model, timestamp: "2026-01-01T00:00:00", run_details };
  await writeFile(join(dir, file), JSON.stringify(run, null, 2));
  return run;
}
