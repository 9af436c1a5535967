// The packed tarballs, installed with npm outside the checkout. Run `pnpm build` first.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { PACKAGES } from "./packages.fixture.mjs";
import { ROOT } from "./workspace.mjs";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 });

const published = PACKAGES.filter(({ manifest }) => !manifest.private).map((entry) => [entry.name, entry]);
const scratch = mkdtempSync(join(tmpdir(), "agentrology-packages-"));
const nodes = [
  process.execPath,
  ...(process.env.AGENTROLOGY_OTHER_NODE ? [process.env.AGENTROLOGY_OTHER_NODE] : []),
];
/** npm would take the settings that pnpm hands to scripts for its own. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("npm_") && name !== "NODE_PATH"),
);

const tarball = (name) => join(scratch, `${name}.tgz`);
const tool = (name) => join(ROOT, "node_modules/.bin", name);

/** Runs programs with these folders first on the PATH. */
const runWith =
  (folders) =>
  async (cwd, program, ...args) => {
    const PATH = [...folders, env.PATH].join(delimiter);
    const done = promisify(execFile)(program, args, { cwd, env: { ...env, PATH } });
    return (await done.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`))))
      .stdout;
  };
const run = runWith([]);

async function install(project, sources, runNpm = run) {
  const folder = join(scratch, project);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await runNpm(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...sources);
  return folder;
}

async function expectWorkingCli(node, folder) {
  const cli = join(folder, "node_modules/.bin/agentrology");
  const output = await run(
    folder,
    node,
    cli,
    "run",
    "--agent",
    "reference",
    "--task-ids",
    "all",
    "I1",
    "--concurrency",
    "2",
  );
  expect(output.match(/^\[END\] success=true/gm)).toHaveLength(25);
  expect(output).toContain("incident, infected hosts");
  const estate = "run --agent reference --task-ids I4 --dials hosts=2 noise=0 clean=0 --max-steps 25";
  expect(await run(folder, node, cli, ...estate.split(" "))).toMatch(/^\[END\] success=true/m);

  // The task file lies where it cannot find the installed packages by itself.
  const page = readFileSync(join(ROOT, "docs/writing-a-technique.md"), "utf8");
  writeFileSync(join(scratch, "own.mjs"), /```js\n(.*?)```/s.exec(page)[1]);
  expect(await run(folder, node, cli, "tasks", "--task-file", join(scratch, "own.mjs"))).toMatch(
    /^daily-script /m,
  );

  const server = spawn(node, [cli, "serve", "--port=0", "--print-url"], { cwd: folder, env });
  const exited = once(server, "exit");
  onTestFinished(() => server.kill() && exited);
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  for (const path of ["/web", "/dashboard", "/benchmarks", "/docs"]) {
    const page = await fetch(url + path);
    const script = /<script[^>]* src="([^"]+)"/.exec(await page.text())[1];
    expect([page.status, (await fetch(new URL(script, page.url))).status]).toEqual([200, 200]);
  }
}

beforeAll(() =>
  Promise.all(published.map(([name, { folder }]) => run(folder, "pnpm", "pack", "--out", tarball(name)))),
);
afterAll(() => rmSync(scratch, { recursive: true }));

test.concurrent.for(published)("%s passes publint and attw, and ships no test", async ([name]) => {
  await run(scratch, tool("publint"), "run", tarball(name), "--strict");
  await run(scratch, tool("attw"), tarball(name), "--profile", "esm-only", "--no-definitely-typed");
  const files = (await run(scratch, "tar", "-tzf", tarball(name))).split("\n");
  expect(files).toEqual(
    expect.arrayContaining(["README.md", "LICENSE", "dist/index.js"].map((file) => `package/${file}`)),
  );
  expect(files.filter((file) => /\.(test|fixture)\./.test(file))).toEqual([]);
});

test("the sandbox carries the whole recipes of both images", async () => {
  const recipe = (await run(ROOT, "git", "ls-files", "docker/arena", "docker/site")).trim().split("\n");
  expect(recipe).toContain("docker/site/Dockerfile");
  const files = (await run(scratch, "tar", "-tzf", tarball("sandbox"))).split("\n");
  expect(files).toEqual(expect.arrayContaining(recipe.map((file) => `package/dist/${file}`)));
});

test("the validator and the grader bring in nothing but the shell parser", async () => {
  const folder = await install("alone", ["validator", "grader"].map(tarball));
  expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "@agentrology",
    "unbash",
  ]);
});

describe("from the tarballs", () => {
  let folder = "";
  beforeAll(async () => {
    folder = await install(
      "tarballs",
      published.map(([name]) => tarball(name)),
    );
  });

  describe.each(nodes)("on %s", (node) => {
    test("the CLI runs the main job and serves the pages", () => expectWorkingCli(node, folder));

    test.each(published)("the example in %s's README runs", async (name) => {
      const readme = readFileSync(join(folder, "node_modules/@agentrology", name, "README.md"), "utf8");
      writeFileSync(join(folder, `${name}.mjs`), /```js\n(.*?)```/s.exec(readme)[1]);
      expect((await run(folder, node, `${name}.mjs`)).trim()).not.toBe("");
    });
  });
});

// Each builds the last commit from scratch, so only one npm is tried unless more are named.
test.each((process.env.AGENTROLOGY_TEST_NPM ?? "10").split(","))(
  "from a git URL, by the README's command on npm %s, the CLI does the same",
  { timeout: 900_000 },
  async (version) => {
    const node = nodes.at(-1);
    const npm = await install(`npm-${version}`, [`npm@${version}`]);
    const runNpm = runWith([join(npm, "node_modules/.bin"), dirname(node)]);
    expect(await runNpm(scratch, "npm", "--version")).toMatch(new RegExp(`^${version}\\.`));

    const [, flags] = /`npm install (.*?) GIT_URL`/.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
    const commit = (await run(ROOT, "git", "rev-parse", "HEAD")).trim();
    const url = `git+file://${ROOT.replace(/\/$/, "")}#${commit}`;
    await expectWorkingCli(node, await install(`git-${version}`, [...flags.split(" "), url], runNpm));
  },
);
