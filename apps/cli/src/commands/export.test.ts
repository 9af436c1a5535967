import { expect, test } from "vitest";
import { mockProvider, workspace } from "../workspace.fixture.js";

const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("sft gives a model's successful episodes exactly as it was sent them", async () => {
  const replies = ["ps -eo pid,args", "pkill -f 'http.server 8080'", "exit"];
  const provider = await mockProvider((_, index) => JSON.stringify({ command: replies[index] }));
  const flags = "--small-model --max-output-chars 120";
  const byModel = workspace();
  await byModel.run(`run --api-url ${provider.url} --task-ids T01 T02 ${flags}`);
  const expected = [
    {
      messages: [
        ...provider.requests[1].body.messages,
        { role: "assistant", content: JSON.stringify({ command: replies[1] }) },
      ],
    },
  ];
  expect(jsonLines((await byModel.run(`export ${byModel.resultPath()} --format sft`)).stdout)).toEqual(
    expected,
  );

  // The same commands from someone else, with the flags given only to the export.
  const byPerson = workspace();
  await byPerson.run("run --interactive --task-ids T01", { input: replies.join("\n") });
  expect(jsonLines((await byPerson.run(`export benchmarks --format sft ${flags}`)).stdout)).toEqual(expected);
});

test("a failed run gives a trajectory and no training data", async () => {
  const folder = workspace();
  await folder.run("run --agent noop --task-ids T01 --max-steps 2");
  expect(await folder.run("export benchmarks --format sft")).toMatchObject({ code: 1, stdout: "" });
  const [trajectory] = jsonLines((await folder.run("export benchmarks --format atif")).stdout);
  expect(trajectory.steps.map((step) => step.tool_calls?.[0].arguments.command)).toEqual([
    undefined,
    "true",
    "true",
  ]);
});
