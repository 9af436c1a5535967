import { openBackend } from "@agentrology/env";
import { startServer } from "@agentrology/server";
import { expect, onTestFinished, test } from "vitest";
import { OWN_TECHNIQUE } from "../own-task.fixture.js";
import { mockProvider, workspace } from "../workspace.fixture.js";

// The arenas are real. The model is a mock on loopback.

const EXIT = '{"command":"exit"}';
const SECRET_SEED = 2 ** 47 + 5;
const DRILLS = {
  name: "lab",
  version: 3,
  task_ids: ["T01", "T02"],
  seed: SECRET_SEED,
  repeats: 2,
  max_steps: 9,
};
const PRIVATE = { ...DRILLS, task_ids: ["I1"], repeats: 1, own_techniques: ["daily-script"] };

function withSuite(suite) {
  const space = workspace();
  space.write("suite.json", `\ufeff${JSON.stringify(suite, null, 2).replaceAll("\n", "\r\n")}\r\n`);
  space.write("mine.mjs", OWN_TECHNIQUE);
  return space;
}

test("a suite gives a range until a resume fills it, and then one headline in every format", async () => {
  const filtered = { status: 400, body: { error: { code: "content_filter", message: "Filtered" } } };
  const provider = await mockProvider((_, index) => (index === 0 ? filtered : EXIT));
  const space = withSuite(DRILLS);
  const flags = `--api-url ${provider.url} --quiet`;
  const first = await space.run(`run --suite suite.json ${flags}`, { variables: { MAX_STEPS: "2" } });
  expect(first.stderr).toMatch(
    /Playing 4 episodes of suite lab, version 3, digest \w{16}\. Expect about \d.* tokens/,
  );
  expect([first.code, first.stdout]).toEqual([
    5,
    expect.stringContaining("No headline yet: 1 of 4 hosts have no score. They allow 0.0% to 25.0%."),
  ]);
  expect((await space.run("report")).stdout).toMatch(/\n +- +\S+ \(incomplete\) +0\.0% to 25\.0% +- +0\/3/);

  const second = await space.run(`run --resume ${space.resultPath()} ${flags}`);
  expect(second.stderr).toContain("Playing 1 episode of");
  expect(second.stdout).toContain("Headline: 0.0% (95% interval 0.0% to 59.4%) on suite lab, version 3");
  expect(space.result().run_details.map(({ max_steps }) => max_steps)).toEqual([9, 9, 9, 9]);

  const formats = ["table", "markdown", "csv", "json"];
  const [table, markdown, csv, json] = await Promise.all(
    formats.map((name) => space.run(`report --format ${name} --charts ${name}`)),
  );
  expect(table.stdout).toMatch(
    /Headline +95% interval.*False alarms.*Damage.*\n +1 +\S+ +0\.0% +0\.0% to 59\.4%/,
  );
  expect(markdown.stdout).toContain("| 0.0% | 0.0% to 59.4% |");
  expect(csv.stdout).toMatch(/suite_digest,headline,missing_hosts.*\n.*,test,,lab,3,\w{16},0,0,0,0\n/);
  expect(JSON.parse(json.stdout).boards[0].rows[0].headline).toMatchObject({ value: 0, hosts: 4 });
  expect(JSON.stringify([table, markdown, csv, json, space.list("csv").map(space.read)])).not.toContain(
    String(SECRET_SEED).slice(0, -1),
  );
  expect((await space.run(["replay", space.resultPath()])).code).toBe(0);
});

test("a suite with a private technique is ranked, and resumes only with the same code", async () => {
  const space = withSuite(PRIVATE);
  const play = "run --agent-cmd true --model mine --task-file mine.mjs --json";
  const { boards } = JSON.parse((await space.run(`${play} --suite suite.json`)).stdout);
  expect(boards).toMatchObject([{ kind: "agents", suite: { name: "lab" }, rows: [{ rank: 1 }] }]);

  const resume = `${play} --resume ${space.resultPath()}`;
  space.write("mine.mjs", OWN_TECHNIQUE.replaceAll("\n", "\r\n"));
  expect((await space.run(resume)).code).toBe(0);
  space.write("mine.mjs", OWN_TECHNIQUE.replace("/etc/cron.daily/", "/etc/cron.hourly/"));
  expect(await space.run(resume)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has changed since"),
  });
});

test("a server that lacks a suite's techniques stops the run before the model is asked", async () => {
  const server = await startServer({ backend: await openBackend(), port: 0, web: false });
  onTestFinished(() => server.close());
  const provider = await mockProvider(() => EXIT);
  const space = withSuite(PRIVATE);
  const { code, stderr } = await space.run(
    `run --suite suite.json --task-file mine.mjs --env-url ${server.url} --api-url ${provider.url}`,
  );
  expect([code, provider.requests, space.result().run_details]).toEqual([2, [], []]);
  expect(stderr).toContain("its own techniques are none, and the suite's are daily-script");
});

test.each([
  ["quick --max-steps 5", "--max-steps does not go with --suite"],
  ["quik", 'takes quick, standard or a file, and there is no file "quik"'],
  ["mine.mjs", "mine.mjs: not valid JSON"],
  ["suite.json", "suite.json: This is not a suite. seed: "],
])("--suite %s is refused with its cause", async (flags, cause) => {
  const space = withSuite({ ...DRILLS, seed: "secret" });
  expect(await space.run(`run --agent noop --suite ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
