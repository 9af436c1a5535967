import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { workspace } from "../workspace.fixture.js";

const docker = (...args) => execFileSync("docker", args, { encoding: "utf8" }).trim();

test("clean keeps what may be in use, and with --all removes arenas and nothing else", async () => {
  const { run } = workspace();
  expect((await run("run --agent reference --task-ids T02 --backend docker")).code).toBe(0);
  expect((await run("clean")).stdout).toBe("No stray arenas.\n");

  const [image] = docker("images", "agentrology-arena", "--quiet").split("\n");
  docker("create", "--name", "arena", "--label", "agentrology-arena=true", image, "true");
  docker("create", "--name", "bystander", image, "true");
  const names = () => docker("ps", "--all", "--format", "{{.Names}}").split("\n").sort();
  try {
    expect(JSON.parse((await run("clean --json")).stdout)).toEqual({ removed: [], kept: ["arena"] });
    expect((await run("clean --all --dry-run")).stdout).toBe("Would remove arena\n");
    expect(names()).toEqual(["arena", "bystander"]);
    expect((await run("clean --all")).stdout).toBe("Removed arena\n");
    expect(names()).toEqual(["bystander"]);
  } finally {
    docker("rm", "--force", "arena", "bystander");
  }
});
