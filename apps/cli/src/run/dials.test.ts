import { resolveSuite } from "@agentrology/results/internal/suites";
import { expect, test } from "vitest";
import { mockProvider, workspace } from "../workspace.fixture.js";
import { parseDials } from "./dials.js";

// The arenas are real. The model is a mock on loopback.

test.each([
  [["footholds=2-4", "Roles=Shop,bastion", "telemetry=false"]],
  [["telemetry=false,footholds=2..4,roles=bastion,shop"]],
  [["footholds=1 roles=shop,bastion", '{"footholds": [2, 4], "telemetry": false}']],
])("--dials %j is read", (words) => {
  expect(JSON.stringify(parseDials(words))).toBe(
    '{"footholds":[2,4],"telemetry":false,"roles":["bastion","shop"]}',
  );
});

test.each([
  ["footholds", "takes NAME=VALUE"],
  ["footholds=many", "from 1 to 10"],
  ["noise=-1", "from 0 to 8"],
  ["loud=1", "The dials are footholds, covers"],
  ["{noise: 1}", "not valid JSON"],
])("--dials %s is refused", (word, message) => {
  expect(() => parseDials([word])).toThrow(message);
});

test("dials that give no host stop the run before it has a file", async () => {
  const space = workspace();
  const { code, stderr } = await space.run("run --agent noop --task-ids I1 --dials roles=shoop");
  expect([code, stderr]).toEqual([2, expect.stringContaining('"shoop"')]);
  expect(() => space.resultPath()).toThrow("ENOENT");
});

test("episodes record their dials, and are ranked only in a suite that names them", async () => {
  const { url } = await mockProvider(() => '{"command":"exit"}');
  const dials = { noise: 0, roles: ["bastion"], clean: 1 };
  const suite = { name: "lab", version: 1, task_ids: ["I1"], seed: 0, repeats: 1, dials };
  async function boardOf(...args) {
    const space = workspace();
    space.write("suite.json", JSON.stringify(suite));
    await space.run(["run", "--api-url", url, "--model", "mock", ...args]);
    expect(space.result()).toMatchObject({
      settings: { dials },
      run_details: [{ dials, debrief: { clean_host: true } }],
    });
    return JSON.parse((await space.run("report benchmarks --format json")).stdout).boards[0];
  }
  const [loose, named] = await Promise.all([
    boardOf("--task-ids", "I1", "--dials", JSON.stringify(dials)),
    boardOf("--suite", "suite.json"),
  ]);
  expect(loose).toMatchObject({ kind: "unranked", rows: [{ unranked_because: "dials turned" }] });
  expect(named.kind).toBe("models");
  expect(resolveSuite({ ...suite, dials: { noise: 1 } }).suite.digest).not.toBe(
    resolveSuite(suite).suite.digest,
  );
});
