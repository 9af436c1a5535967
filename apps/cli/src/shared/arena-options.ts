import type { Additions, Backend, LocalEnvironment, LocalEnvironmentOptions } from "@agentrology/env";
import { type Command, Option } from "commander";
import { choiceOption, integerBetween } from "./options.js";
import { printNote, safeLine } from "./output.js";

const BACKENDS = ["auto", "local", "docker", "kubernetes"] as const;

export interface ArenaOptions {
  backend: (typeof BACKENDS)[number];
  image?: string;
  runtime?: string;
  warm?: number;
  /** In MiB. */
  readyMemory?: number;
  validator: boolean;
  taskFile?: string[];
}

export function backendOption(): Option {
  return choiceOption("--backend <kind>", "where arenas run", BACKENDS)
    .env("AGENTROLOGY_BACKEND")
    .default("auto");
}

export function imageOption(): Option {
  return new Option("--image <name>", "arena image for the docker and kubernetes backends").env(
    "LOCAL_IMAGE_NAME",
  );
}

export function runtimeOption(): Option {
  return new Option("--runtime <name>", "Docker runtime or Kubernetes runtime class").env(
    "AGENTROLOGY_RUNTIME",
  );
}

function warmOption(): Option {
  return new Option("--warm <count>", "arenas to keep started ahead of need; each is used once")
    .env("AGENTROLOGY_WARM")
    .argParser(integerBetween(0, 1000))
    .default(0);
}

export function readyMemoryOption(): Option {
  return new Option(
    "--ready-memory <MiB>",
    "memory for hosts that are planted ahead of their resets; 0 plants none",
  )
    .env("AGENTROLOGY_READY_MEMORY")
    .argParser(integerBetween(0, 2 ** 24))
    .default(512);
}

export function taskFileOption(): Option {
  return new Option(
    "--task-file <path>",
    "load your own drills, techniques or roles from a module; may be repeated",
  ).argParser((path, earlier: string[] = []) => [...earlier, path]);
}

/** The options of every command that starts arenas. Pass their values to `openArenas`. */
export function addArenaOptions(command: Command): Command {
  return command
    .addOption(backendOption())
    .addOption(imageOption())
    .addOption(runtimeOption())
    .addOption(warmOption())
    .option("--no-validator", "run every command unchecked; such episodes are never ranked")
    .addOption(taskFileOption());
}

/** Its tasks and techniques are those from `--task-file`. */
export interface Arenas extends Additions {
  backend: Backend;
  createEnvironment(overrides?: Pick<LocalEnvironmentOptions, "onChange" | "validator">): LocalEnvironment;
  close(): Promise<void>;
}

export async function loadTaskFiles(options: Pick<ArenaOptions, "taskFile">): Promise<Additions> {
  if (!options.taskFile) return { tasks: [], techniques: [] };
  const { listTechniques, loadAdditions } = await import("@agentrology/env");
  const files = await Promise.all(options.taskFile.map((path) => loadAdditions(path)));
  const techniques = files.flatMap((file) => file.techniques);
  // Refuses an id that two files share.
  listTechniques(techniques);
  return { tasks: files.flatMap((file) => file.tasks), techniques };
}

/** Loads the task files, checks the host and builds the image if needed, with progress on standard error. */
export async function openArenas(options: ArenaOptions): Promise<Arenas> {
  const { openBackend } = await import("@agentrology/sandbox");
  const { tasks, techniques } = await loadTaskFiles(options);
  // The trial arena starts on another core while the rest of the program loads.
  const opening = openBackend({
    kind: options.backend,
    image: options.image,
    runtime: options.runtime,
    warm: options.warm,
    onProgress: (line) => printNote(safeLine(line)),
  });
  const [backend, { createLocalEnvironment, ReadyHosts }] = await Promise.all([
    opening,
    import("@agentrology/env"),
  ]);
  const readyHosts = new ReadyHosts(backend, { memoryBytes: (options.readyMemory ?? 0) * 2 ** 20 });
  return {
    backend,
    tasks,
    techniques,
    createEnvironment: (overrides) =>
      createLocalEnvironment({
        backend,
        tasks,
        techniques,
        readyHosts,
        validator: options.validator,
        ...overrides,
      }),
    close: () => readyHosts.close().then(() => backend.close()),
  };
}
