import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { removeStrayArenas } from "../clean.js";
import { inArena, testContainerBackend } from "../container/backend.fixture.js";
import { arenaLabels } from "../container/ownership.js";
import { ARENA_RECIPE } from "../image.js";
import { openBackend } from "../open.js";

const IMAGE = `agentrology-arena:${ARENA_RECIPE.hash}`;
const docker = (args, input?) =>
  execFileSync("docker", args, { encoding: "utf8", input, stdio: "pipe" }).trim();
const arenas = (...flags) =>
  docker(["ps", ...flags, "--filter", "label=agentrology-arena", "--format", "{{.Names}}"])
    .split("\n")
    .filter(Boolean);

testContainerBackend(
  { kind: "docker" },
  { list: () => arenas("--all"), running: () => arenas(), kill: (name) => docker(["kill", name]) },
);

test("an arena's one interface is loopback, and /sys is empty", () =>
  inArena({ kind: "docker" }, async (arena) => {
    expect((await arena.exec("ip -o link show up | cut -d: -f2; ls -A /sys")).stdout.trim()).toBe("lo");
  }));

test("auto takes Docker where local arenas cannot run, and says so", async () => {
  const lines = [];
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  try {
    await inArena({ onProgress: (line) => lines.push(line) }, async (arena, backend) => {
      expect([backend.name, (await arena.exec("uname")).stdout]).toEqual(["docker", "Linux\n"]);
    });
  } finally {
    platform.mockRestore();
  }
  expect(lines).toEqual([expect.stringContaining("Using the docker backend, as this host cannot")]);
});

test("a named image or runtime is used, and makes auto take Docker", async () => {
  docker(
    ["build", "-q", "-t", "marked", "-"],
    `FROM ${IMAGE}\nCOPY --from=${IMAGE} /etc/image-id /etc/marked\nCMD ["sh"]`,
  );
  await inArena({ image: "marked", runtime: "runc" }, async (arena) => {
    expect((await arena.exec("ls /etc/marked")).exitCode).toBe(0);
  });
  await expect(openBackend({ runtime: "absent" })).rejects.toThrow(/no runtime named absent. It has: .*runc/);
});

test("an image whose init is plain QuickJS, and so too old, is refused", async () => {
  docker(
    ["build", "-q", "--network", "none", "-t", "plain-init", "-"],
    `FROM ${IMAGE}\nRUN sed -i '1i delete globalThis.native;' /etc/init.js`,
  );
  await expect(openBackend({ image: "plain-init" })).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringContaining("The image is too old for this release."),
  });
});

test("an image with another protocol, or with no init, is refused", async () => {
  docker(
    ["build", "-q", "--network", "none", "-t", "future", "-"],
    `FROM ${IMAGE}\nRUN sed -i 's/protocol: 1/protocol: 99/' /etc/init.js`,
  );
  await expect(openBackend({ image: "future" })).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringMatching(/does not speak init protocol 1: it said .*99/),
  });
  await expect(openBackend({ image: "agentrology-test-base" })).rejects.toMatchObject({
    code: "UNAVAILABLE",
    message: expect.stringMatching(/No such file[\s\S]*built from docker\/arena/),
  });
  expect(arenas("--all")).toEqual([]);
});

test.each([
  ["readable-init", "RUN chmod 755 /usr/sbin/init", "commands can open init"],
  ["no-signals", "RUN sed -i 's/{ os, std }/{ os: { ...os, kill() {} }, std }/' /etc/init.js", "the clock"],
])("the image %s is refused, as its scores could not be trusted", async (image, change, flaw) => {
  docker(["build", "-q", "--network", "none", "-t", image, "-"], `FROM ${IMAGE}\n${change}`);
  await expect(openBackend({ image })).rejects.toThrow(`could not be trusted: ${flaw}`);
  expect(arenas("--all")).toEqual([]);
});

test("clean removes what a dead owner created, and nothing else unless asked", async () => {
  const create = (name, labels) =>
    docker([
      "create",
      "--name",
      name,
      ...Object.entries(labels).map(([key, value]) => `--label=${key}=${value}`),
      IMAGE,
      "true",
    ]);
  const labels = arenaLabels();
  const deadPid = execFileSync("sh", ["-c", "echo $$"], { encoding: "utf8" }).trim();
  create("abandoned", {
    ...labels,
    "agentrology-owner": labels["agentrology-owner"].replace(/\d+$/, deadPid),
  });
  create("starting", labels);
  create("unrelated", {});

  const plan = { removed: ["abandoned"], kept: ["starting"] };
  expect(await removeStrayArenas({ kind: "docker", dryRun: true })).toEqual(plan);
  expect(await removeStrayArenas({ kind: "docker" })).toEqual(plan);
  expect(await removeStrayArenas({ kind: "docker", all: true })).toEqual({ removed: ["starting"], kept: [] });
  expect(docker(["rm", "unrelated"])).toBe("unrelated");
});
