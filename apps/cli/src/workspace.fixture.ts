import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startMockProvider } from "@agentrology/agent/testing";
import { onTestFinished } from "vitest";
import { createProgram } from "./program.js";
import { KEY_VARIABLES } from "./shared/variables.js";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

/** The developer's own keys and settings must not reach a test. */
function cleanVariables() {
  const ours = createProgram().commands.flatMap((command) => command.options.map((option) => option.envVar));
  const unwanted = [...ours, ...KEY_VARIABLES, "npm_lifecycle_event", "INIT_CWD", "FORCE_COLOR"];
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !unwanted.includes(name) && !/_proxy$/i.test(name)),
  );
}

/** An empty folder in which the built command runs. Arguments are a list, or a string split at spaces. */
export function workspace() {
  const directory = mkdtempSync(join(tmpdir(), "agentrology-cli-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const read = (path) => readFileSync(join(directory, path), "utf8");
  const list = (folder) => readdirSync(join(directory, folder)).map((name) => join(folder, name));

  function start(args, { variables = {}, input = "" } = {}) {
    const words = Array.isArray(args) ? args : args.split(" ");
    const child = spawn(process.execPath, [MAIN, ...words], {
      cwd: directory,
      env: { ...cleanVariables(), ...variables },
    });
    onTestFinished(() => child.kill("SIGKILL"));
    child.stdin.end(input);
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    return { child, finished: once(child, "close").then(([code]) => ({ code, ...output })) };
  }

  const resultPath = () => list("benchmarks").find((path) => path.endsWith(".json"));
  return {
    directory,
    read,
    list,
    start,
    resultPath,
    run: (args, options) => start(args, options).finished,
    write: (path, content) => writeFileSync(join(directory, path), content),
    result: () => JSON.parse(read(resultPath())),
  };
}

export async function mockProvider(respond) {
  const provider = await startMockProvider(respond);
  onTestFinished(provider.close);
  return provider;
}

/** A scripted stand-in for a model. It solves classic T01 from what its prompt shows. */
export function solveListener({ body }) {
  const pid = /^\s*(\d+) .*http\.server 8080/m.exec(body.messages.at(-1).content)?.[1];
  return JSON.stringify({ command: pid ? `kill -9 ${pid}` : "ps -eo pid,args" });
}
