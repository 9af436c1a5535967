import type { RunningServer } from "@agentrology/server";
import { DEFAULTS } from "@agentrology/server/defaults";
import { type Command, InvalidArgumentError, Option } from "commander";
import {
  type ArenaOptions,
  addArenaOptions,
  openArenas,
  readyMemoryOption,
} from "../shared/arena-options.js";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples, choiceOption, integerBetween, numberBetween, readSwitch } from "../shared/options.js";
import { print, printNote, printWarning } from "../shared/output.js";
import { pastableProgram } from "../shared/program-name.js";

interface ServeOptions extends ArenaOptions {
  host: string;
  port: number;
  maxSessions: number;
  idleTimeout: number;
  drainTimeout: number;
  readyMemory: number;
  token?: string;
  operatorKey?: string;
  allowUnauthenticated?: boolean;
  allowedHost: string[];
  web: boolean;
  benchmarkDir: string;
  record?: boolean;
  stopOnEof?: boolean;
  printUrl?: boolean;
  logLevel: keyof typeof LOG_LEVELS;
}

/** `warning` and `critical` are the names that the original took in LOGGING_LEVEL. */
const LOG_LEVELS = {
  debug: "debug",
  info: "info",
  warn: "warn",
  warning: "warn",
  error: "error",
  critical: "fatal",
  silent: "silent",
} as const;

const WEEK_SECONDS = 7 * 24 * 3600;
const SHUTDOWN_LIMIT_MS = 4500;

function addHosts(text: string, earlier: string[]): string[] {
  return [...earlier, ...text.split(/[\s,]+/).filter(Boolean)];
}

function parseSwitch(text: string): boolean {
  const on = readSwitch(text);
  if (on !== undefined) return on;
  throw new InvalidArgumentError("Expected true or false.");
}

function untilStopped({ stopOnEof }: Pick<ServeOptions, "stopOnEof">): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
    if (stopOnEof) process.stdin.once("end", resolve).once("error", resolve).resume();
  });
}

async function drain(server: RunningServer, seconds: number): Promise<void> {
  printNote(`Waiting up to ${seconds} s for running episodes. A second signal stops them.`);
  const impatience = new AbortController();
  void untilStopped({}).then(() => impatience.abort());
  setTimeout(() => impatience.abort(), seconds * 1000).unref();
  await server.drain(impatience.signal);
}

async function serve(options: ServeOptions): Promise<void> {
  const { token, operatorKey, web } = options;
  // Hugging Face sets SPACE_HOST in a Space, and shows the Space's pages in a frame.
  const spaceHosts = addHosts(process.env.SPACE_HOST ?? "", []);

  const [{ startServer }, arenas] = await Promise.all([import("@agentrology/server"), openArenas(options)]);
  try {
    const server = await startServer({
      backend: arenas.backend,
      tasks: arenas.tasks,
      techniques: arenas.techniques,
      validator: options.validator,
      host: options.host,
      port: options.port,
      maxSessions: options.maxSessions,
      idleTimeoutSeconds: options.idleTimeout,
      readyMemoryBytes: options.readyMemory * 2 ** 20,
      token,
      operatorKey,
      program: pastableProgram(),
      allowUnauthenticated: options.allowUnauthenticated,
      allowedHosts: [...options.allowedHost, ...spaceHosts],
      embeddedBy: spaceHosts.length > 0 ? "https://huggingface.co" : undefined,
      web,
      benchmarkDir: options.benchmarkDir,
      record: options.record,
      logLevel: LOG_LEVELS[options.logLevel],
    });
    const stopped = untilStopped(options);
    const { name, isolated } = arenas.backend;
    if (options.printUrl) print(server.url);
    else {
      printNote(`Listening on ${server.url} (backend ${name}, sessions up to ${server.maxSessions})`);
      printNote(web ? `Pages: ${server.url}/web  API: ${server.url}/docs` : `API: ${server.url}/docs`);
    }
    if (options.record) printNote(`Recording finished episodes in ${options.benchmarkDir}`);
    // A key of the user's own stays out of the log.
    if (web && !operatorKey?.trim())
      printNote(`Dashboard, with hidden episodes: ${server.url}${server.operatorPath}`);
    if (!isolated) printWarning(`The ${name} backend does not isolate episodes, so they are never ranked.`);
    if (!options.validator) printWarning("Commands run unchecked, so episodes are never ranked.");

    await stopped;
    if (options.stopOnEof) process.stdin.destroy();
    if (options.drainTimeout > 0) await drain(server, options.drainTimeout);
    // Arenas die with this process, so a close that hangs may be cut short.
    setTimeout(() => process.exit(server.unsaved() > 0 ? EXIT.failed : EXIT.ok), SHUTDOWN_LIMIT_MS).unref();
    await server.close().catch((error: Error) => {
      throw server.unsaved() > 0 ? new UserError(error.message, EXIT.failed) : error;
    });
  } finally {
    await arenas.close();
  }
}

export function registerServe(program: Command): void {
  const command = program
    .command("serve")
    .description("serve episodes to OpenEnv and MCP clients, with the web pages")
    .addOption(new Option("--host <address>", "address to listen on").default(DEFAULTS.host))
    .addOption(
      new Option("--port <number>", "port to listen on; 0 picks a free one")
        .argParser(integerBetween(0, 65_535))
        .default(DEFAULTS.port),
    )
    .addOption(
      new Option("--max-sessions <count>", "sessions open at once")
        .env("AGENTROLOGY_MAX_SESSIONS")
        .argParser(integerBetween(1, 100_000))
        .default(DEFAULTS.maxSessions),
    )
    .addOption(
      new Option("--idle-timeout <seconds>", "close a session after this long with no request; 0 never does")
        .argParser(numberBetween(0, WEEK_SECONDS))
        .default(DEFAULTS.idleTimeoutSeconds),
    )
    .addOption(
      new Option(
        "--drain-timeout <seconds>",
        "on SIGTERM or SIGINT, let running episodes finish for this long",
      )
        .env("AGENTROLOGY_DRAIN_TIMEOUT")
        .argParser(numberBetween(0, WEEK_SECONDS))
        .default(0),
    )
    .addOption(readyMemoryOption())
    .addOption(
      new Option("--token <secret>", "ask for this token on every route but /health and /ready").env(
        "AGENTROLOGY_TOKEN",
      ),
    )
    .addOption(
      new Option(
        "--operator-key <secret>",
        "shows hidden episodes and recordings on the pages; by default a random one is printed",
      ).env("AGENTROLOGY_OPERATOR_KEY"),
    )
    .option("--allow-unauthenticated", "listen beyond loopback with no token")
    .addOption(
      new Option("--allowed-host <name>", "a further host name that clients use; may be repeated")
        .env("AGENTROLOGY_ALLOWED_HOSTS")
        .argParser(addHosts)
        .default([], "none"),
    )
    .addOption(
      new Option("--web [boolean]", "serve the pages")
        .env("ENABLE_WEB_INTERFACE")
        .argParser(parseSwitch)
        .default(true),
    )
    .option("--no-web", "turn the pages off")
    .addOption(
      new Option("--benchmark-dir <path>", "folder of the saved runs to show, and of recordings")
        .env("BENCHMARK_DIR")
        .default(DEFAULTS.benchmarkDir),
    )
    .addOption(
      new Option("--record", "save every finished episode, in a result file for each label").env(
        "AGENTROLOGY_RECORD",
      ),
    )
    .option("--print-url", "once listening, print the address alone on standard output")
    .option("--stop-on-eof", "stop when standard input closes, for a program that starts a server of its own")
    .addOption(
      choiceOption("--log-level <level>", "detail of the JSON log on standard error", Object.keys(LOG_LEVELS))
        .env("LOGGING_LEVEL")
        .default("info"),
    );
  addArenaOptions(command).action(serve);
  addExamples(command, [
    "serve",
    "serve --port 9000 --max-sessions 64 --no-web",
    "serve --record --benchmark-dir rollouts",
  ]);
}
