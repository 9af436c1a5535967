import { expect, test } from "vitest";
import { Recorder } from "./record.js";

test("a debrief's steps are numbered as the record's, which also counts replies with no command", () => {
  const answer = (metadata = {}) => ({ observation: { stdout: "", threat_status: [] }, metadata });
  const incident = {
    footholds: [1, 2, null].map((seen_at_step) => ({ seen_at_step })),
    returned_at_steps: [2],
  };
  const last = answer({ debrief: { incident }, violations: [{ step: 2 }] });
  const recorder = new Recorder();
  recorder.add({ command: "ps" }, answer());
  recorder.add({ problem: "no command" });
  recorder.add({ command: "ss" }, last);
  const { debrief, summary } = recorder.finish({}, {}, { code: "max_steps", result: last });
  expect(debrief.incident.footholds.map(({ seen_at_step }) => seen_at_step)).toEqual([1, 3, null]);
  expect([debrief.incident.returned_at_steps, summary.violations]).toEqual([[3], [{ step: 3 }]]);
});
