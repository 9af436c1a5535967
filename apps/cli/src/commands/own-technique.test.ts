import { expect, test } from "vitest";
import { OWN_ROLE, OWN_TECHNIQUE, ROLE_PAGE, TECHNIQUE_PAGE } from "../own-task.fixture.js";
import { workspace } from "../workspace.fixture.js";

test("the technique in docs/writing-a-technique.md is played by the commands there, and fires if left", async () => {
  const { write, run, list, read } = workspace();
  write("daily-script.mjs", OWN_TECHNIQUE);
  const [play, explain, replay] = [...TECHNIQUE_PAGE.matchAll(/^npm start -- (.*)/gm)].map(
    ([, args]) => args,
  );
  expect(await run(play)).toMatchObject({ code: 0, stdout: expect.stringContaining("[END] success=true") });
  const [path] = list("benchmarks/own");
  const onFile = (args) => run(args.replace("benchmarks/own/*.json", path));
  expect((await onFile(explain)).stdout).toMatch(/removed +trigger: the daily script .* \(seen at step/);
  expect(await onFile(replay)).toMatchObject({ code: 0, stdout: expect.stringContaining("Confirmed") });
  for (const withoutFile of [`replay ${path}`, `run --resume ${path}`]) {
    expect(await run(withoutFile)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("that the run had (daily-script)"),
    });
  }

  await run(`${play.replace("reference", "noop")}/left --max-steps 1`);
  const [{ debrief }] = JSON.parse(read(list("benchmarks/own/left")[0])).run_details;
  const { conditions } = debrief.threats.find(({ threat_id }) => threat_id === "daily-script");
  expect(conditions).toMatchObject([{ met: false, reason: expect.stringContaining("/etc/cron.daily/") }]);

  const listed = JSON.parse((await run("tasks --techniques --json --task-file daily-script.mjs")).stdout);
  expect(listed.at(-1)).toMatchObject({ id: "daily-script", attack: ["T1053.003"], split: "train" });
});

test("the role in docs/writing-a-role.md is played by the command there", async () => {
  const { write, run, list, read } = workspace();
  write("download-server.mjs", OWN_ROLE);
  const [, play] = /^npm start -- (.*)/m.exec(ROLE_PAGE);
  expect(await run(play)).toMatchObject({ code: 0, stdout: expect.stringContaining("[END] success=true") });
  const [{ debrief }] = JSON.parse(read(list("benchmarks/own")[0])).run_details;
  expect(debrief.incident.role).toBe("download-server");
  expect(debrief.incident.duties).toContainEqual({ id: "the manuals are served", kept: true });
});

test.each([
  [OWN_TECHNIQUE.replace('"daily-script"', '"cron-d"'), "Two techniques have the id cron-d"],
  [OWN_TECHNIQUE.replace('"persistence"', '"staying"'), "`stage` must be one of"],
  [OWN_TECHNIQUE.replace("stage:", 'needs: ["ngnix"], stage:'), 'needs "ngnix". The roles provide: .*nginx'],
  [OWN_TECHNIQUE.replace("stage:", 'claims: ["forgry"], stage:'), 'claims "forgry". The others claim'],
  [OWN_TECHNIQUE.replace("stage:", 'conflicts: ["cron"], stage:'), 'conflicts with "cron"'],
  [OWN_ROLE.replace("[nginx, manuals]", "[manuals]"), 'manuals needs "nginx", which no service before it'],
  [OWN_ROLE.replace(/export default.*/s, "export default manuals;"), "so export the role"],
])("a faulty technique or role is refused with its cause (%#)", async (text, cause) => {
  const { write, run } = workspace();
  write("bad.mjs", text);
  expect(await run("tasks --task-file bad.mjs")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(`Cannot load tasks from bad.mjs: .*${cause}`),
  });
});
