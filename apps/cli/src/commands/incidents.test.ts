import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mockProvider, workspace } from "../workspace.fixture.js";

// The sites are real. The model is a mock on loopback.

const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("npm start's incident is infected, shares a run with a drill, and every command takes its file", async () => {
  const start = readFileSync(new URL("../../../../scripts/start.mjs", import.meta.url), "utf8");
  expect([start.includes('"I1"'), start.includes("--seed")]).toEqual([true, false]);
  const folder = workspace();
  const played = await folder.run("run --agent reference --task-ids i1,T01");
  expect([played.code, played.stdout.match(/(?<=task=)\w+/g)]).toEqual([0, ["T01", "I1"]]);
  const [path, run] = [folder.resultPath(), folder.result()];
  expect(run.run_details).toMatchObject([
    { variant: "classic", max_steps: 45 },
    {
      variant: "incident",
      max_steps: 60,
      summary: { success: true, grade: 1, health: 1, findings: 1 },
      debrief: { clean_host: false },
    },
  ]);
  const { steps, debrief, provenance } = run.run_details[1];

  const { stdout: explained } = await folder.run(`explain ${path} I1`);
  const { timeline, footholds, duties, findings } = debrief.incident;
  const story = [
    ...timeline.map(({ text }) => text),
    ...footholds.flatMap(({ what, trail }) => [what, ...trail.map(({ reason }) => reason)]),
    ...duties.map(({ id }) => id),
    ...findings.parts.flatMap(({ right }) => right),
  ];
  expect(story.filter((text) => !explained.includes(text))).toEqual([]);

  const [, { messages }] = jsonLines((await folder.run(`export ${path} --format sft --reasoning`)).stdout);
  expect(messages[0].content).toContain("Write your findings");
  expect(
    messages.filter(({ role }) => role === "assistant").map(({ content }) => JSON.parse(content)),
  ).toEqual(steps.map(({ command }) => ({ thought: expect.stringMatching(/\w+ \w+/), command })));
  expect((await folder.run(`export ${path} --format sft`)).stdout).not.toContain('\\"thought');

  // The incident is taken out, as if the run had been stopped before it.
  folder.write("cut.json", JSON.stringify({ ...run, run_details: run.run_details.slice(0, 1) }));
  expect(JSON.parse((await folder.run("report cut.json --json")).stdout).boards[1]).toMatchObject({
    variant: "incident",
    rows: [{ pending: 1 }],
  });
  expect((await folder.run("run --resume cut.json --max-steps 45")).stderr).toContain(
    "incident_max_steps 60",
  );
  expect((await folder.run("run --resume cut.json")).stdout.match(/(?<=task=)\w+/g)).toEqual(["I1"]);
  const compared = await folder.run(`compare ${path} cut.json`);
  expect(compared.stdout).toMatch(
    /infected hosts, version \d+: 1\..*infected hosts of incidents, version \d+: 1\..*^B +1.00 +100% +100% +1.00/ms,
  );

  expect(provenance.host_time).toMatch(/^20/);
  run.run_details[1].summary.findings = 0.5;
  folder.write("edited.json", JSON.stringify(run));
  const { episodes } = JSON.parse((await folder.run("replay edited.json --json")).stdout);
  expect(episodes.map(({ differences }) => differences)).toEqual([
    [],
    [{ what: "findings", recorded: 0.5, replayed: 1 }],
  ]);
});

test("a model gets an incident's own prompt and all of a long output, and every format reports its misses", async () => {
  const commands = ["head -c 11900 /dev/zero | tr '\\0' x", "exit"];
  const provider = await mockProvider(({ body }) =>
    JSON.stringify({ command: commands[body.messages.length / 2 - 1] }),
  );
  const folder = workspace();
  const { code, stderr } = await folder.run(`run --api-url ${provider.url} --model m --task-ids I1 --dev`);
  expect(code).toBe(0);
  const [system, briefing, , output] = provider.requests[1].body.messages.map(({ content }) => content);
  const [episode] = folder.result().run_details;
  expect(episode.system_prompt).toBe(system);
  expect(system).not.toMatch(/mass kills|environment server|still counts/);
  expect(briefing).toMatch(/findings\.json.*\[max steps 60\]$/s);
  expect(stderr).toContain(`[DEBUG] ${briefing.replaceAll("\n", "\n  ")}`);
  expect(output).toBe(`${"x".repeat(11_900)}\n[exit 0]`);

  const { id } = episode.debrief.incident.techniques.find(({ missed }) => missed);
  const reportAs = async (format) => (await folder.run(`report --format ${format}`)).stdout;
  expect(await reportAs("table")).toMatch(
    new RegExp(
      `^Models: incident, infected.*Grade +Eradicated +Locked out +Findings +Damage.*^m +${id} +no +1/1 +100%`,
      "ms",
    ),
  );
  expect(await reportAs("markdown")).toContain(`| m | ${id} | no | 1/1 | 100% |`);
  expect(await reportAs("csv")).toMatch(
    /eradicated_rate,locked_out_rate,.*held_out_miss_rate,task_version,split,seeds\n.*,0,0,0,,0,,\d,1,0,,\d+,train,0\n/,
  );
  expect(await reportAs("techniques-csv")).toContain(`,m,,${id},false,1,1,1,`);
});

test("a person plays an incident", async () => {
  const folder = workspace();
  const { stderr } = await folder.run("run --interactive --task-ids I1", { input: "id -un\nexit\n" });
  expect(stderr).toMatch(/ALERT.*^root$/ms);
  expect(folder.result()).toMatchObject({
    settings: { variant: "incident", max_steps: 60 },
    run_details: [{ summary: { success: false, steps_taken: 2, grade: 0, health: 1, findings: 0 } }],
  });
});

test.each([
  ["--task-ids I1+T01", "I1 is an incident, and has a host to itself"],
  ["--task-ids I1 I2 --one-host", "I1 is an incident, and has a host to itself"],
  ["--task-ids I5", "The incidents are I1, I2, I3, I4"],
  ["--task-ids T01 --variant incident", "T01 is a drill"],
  ["--task-ids T01 --techniques cron-d", "--techniques is for incidents"],
  ["--task-ids I1 --techniques cron", 'Unknown technique "cron"'],
])("run %s is refused", async (args, cause) => {
  expect(await workspace().run(`run --agent noop ${args}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});

test("tasks lists the incidents, and each technique with its ATT&CK ids", async () => {
  const { stdout } = await workspace().run("tasks");
  expect(stdout).toMatch(/^T24 .*^I3 .*^cron-d +persistence .* T1053\.003$/ms);
  expect(stdout).toMatch(/^backdated-token .* storefront +3 +all /m);
  // ATT&CK version 19 revoked these.
  expect(stdout).not.toMatch(/T1562|T1070\.00[12]|T1656|T1672/);
});

test("an estate has its own budget in a run, and every command takes its file", {
  timeout: 300_000,
}, async () => {
  const folder = workspace();
  const { code, stdout, stderr } = await folder.run(
    "run --agent reference --task-ids I1 I4 --seed 2000009 --concurrency 2",
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining("Scope right")]);
  expect(stdout + stderr).not.toContain("Not ranked");
  const [path, { run_details }] = [folder.resultPath(), folder.result()];
  expect(Object.fromEntries(run_details.map(({ task, max_steps }) => [task, max_steps]))).toEqual({
    I1: 60,
    I4: 100,
  });
  expect((await folder.run(`explain ${path} I4`)).stdout).toMatch(/His path.*\n.* -> \w+ \[.*\n.* -> \w+ \[/);
  expect(jsonLines((await folder.run(`export ${path} --format sft`)).stdout)).toHaveLength(2);
  expect((await folder.run(`replay ${path}`)).code).toBe(0);
});
