import {
  DEFAULT_VARIANT,
  defaultMaxStepsOf,
  INCIDENT_RANGE,
  LEVELS,
  VARIANT_TRAITS,
} from "@agentrology/env/internal/variants";
import { type Command, Option } from "commander";
import type { RunOptions } from "../run/options.js";
import { addArenaOptions, readyMemoryOption } from "../shared/arena-options.js";
import { addExamples, choiceOption, integerBetween, jsonOption, numberBetween } from "../shared/options.js";
import { addPromptOptions } from "../shared/prompt-options.js";

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];
const { classic: DRILL, incident: INCIDENT } = VARIANT_TRAITS;

const episodeOptions = () => [
  new Option(
    "--suite <name>",
    "quick, standard or a suite file; it fixes the hosts and budgets, and gives one headline",
  ),
  choiceOption("--agent <kind>", "who plays", ["model", "reference", "noop"]).default("model"),
  new Option(
    "--agent-cmd <command>",
    "start this shell command for each episode, with your own rights; --model names it in the results",
  ),
  new Option(
    "--agent-timeout <seconds>",
    "the limit for that command, past which its host is scored as it stands",
  )
    .argParser(numberBetween(0.1, 604_800))
    .default(3600),
  new Option("--interactive", "play at a prompt yourself, graded like a model").env("INTERACTIVE_MODE"),
  new Option(
    "--task-ids <ids...>",
    `task ids, split by spaces or commas; T01 to T06 unless given. ${INCIDENT_RANGE} are incidents, \`all\` is every drill, and T01+T02 is one host with both`,
  ).env("TASK_IDS"),
  new Option("--one-host", "put all these tasks on one host"),
  choiceOption(
    "--variant <name>",
    `how much a drill gives away; with \`incident\`, the tasks are ${INCIDENT_RANGE}`,
    Object.keys(VARIANT_TRAITS),
  ).default(DEFAULT_VARIANT),
  new Option(
    "--techniques <ids...>",
    "techniques that every incident must use, role:ID for its role, or an estate's first move; such episodes are never ranked",
  ),
  new Option(
    "--dials <values...>",
    "override every incident's tier, as in footholds=2-3 noise=0 roles=shop,bastion, or as JSON; such episodes are ranked only in a suite",
  ),
  choiceOption(
    "--level <name>",
    "a level of the curriculum, in place of --task-ids",
    LEVELS.map(({ name }) => name),
  ),
  new Option("--seed <n>", "the first seed").argParser(integerBetween(0, 2 ** 32 - 1)).default(0),
  new Option("--repeats <n>", "episodes per task, on consecutive seeds")
    .argParser(integerBetween(1, 100_000))
    .default(1),
  new Option(
    "--max-steps <n>",
    `the step budget; ${DRILL.defaultMaxSteps} for a drill, ${INCIDENT.defaultMaxSteps} for an incident and ${defaultMaxStepsOf("I4", "incident")} for an estate unless given`,
  )
    .argParser(integerBetween(1, 1000))
    .env("MAX_STEPS"),
  new Option(
    "--time-limit <seconds>",
    `a limit on the episode's clock, on which a step takes ${DRILL.secondsPerStep} s, or ${INCIDENT.secondsPerStep} s in an incident`,
  ).argParser(numberBetween(1, 86_400)),
  new Option("--concurrency <n>", "episodes played at once").argParser(integerBetween(1, 256)).default(1),
];

const modelOptions = () => [
  new Option("--model <name>", "the provider's name for the model")
    .env("MODEL_NAME")
    .default("openai/gpt-oss-120b"),
  new Option("--api-url <url>", "an OpenAI-compatible base URL; Hugging Face's unless given").env(
    "API_BASE_URL",
  ),
  new Option("--hf", "use the Hugging Face router, with HF_TOKEN").conflicts("ollama"),
  new Option("--ollama", "use Ollama on this machine"),
  choiceOption(
    "--api <name>",
    "the API to call; responses on OpenAI's host and chat elsewhere, unless given",
    ["chat", "responses"],
  ),
  new Option("--temperature <t>", "the sampling temperature; the provider's own unless given")
    .argParser(numberBetween(0, 2))
    .env("TEMPERATURE"),
  new Option(
    "--max-tokens <n>",
    "the limit for one reply, thinking included; the provider's own unless given",
  )
    .argParser(integerBetween(1, 1_000_000))
    .env("MAX_TOKENS"),
  choiceOption("--re, --reasoning-effort <level>", "sent only when given", EFFORTS),
  new Option(
    "--max-retries <n>",
    "retries of a failed request; unless given 4, and a rate limit is waited for a minute",
  ).argParser(integerBetween(0, 100)),
  new Option("--request-timeout <seconds>", "the limit for one whole reply; 3600 unless given").argParser(
    numberBetween(0.1, 86_400),
  ),
  new Option(
    "--idle-timeout <seconds>",
    "the limit for a provider's silence; unless given 600, or --request-timeout if that is given",
  ).argParser(numberBetween(0.1, 86_400)),
  new Option("--stream", "stream each reply; the default, except in a resumed run that did not"),
  new Option("--no-stream", "ask for each reply in one piece"),
  new Option("--no-prompt-cache", "do not ask the provider to cache prompts"),
  new Option("--extra-body <json>", "a provider's own fields for each request, as a JSON object"),
];

const serverOptions = () => [
  new Option(
    "--env-url <urls>",
    "play on these Agentrology servers instead of here; split by commas, or repeated",
  )
    .argParser((urls, earlier?: string) => (earlier ? `${earlier},${urls}` : urls))
    .conflicts("validator"),
  new Option("--env-wait <seconds>", "how long to keep trying while every server is full or out of reach")
    .argParser(numberBetween(0, 86_400))
    .default(60),
  new Option("--port <n>", "show the run on a dashboard at this loopback port")
    .argParser(integerBetween(0, 65_535))
    .env("EXPOSE_PORT"),
  new Option("--token <secret>", "the token of that server, or of the dashboard").env("AGENTROLOGY_TOKEN"),
];

const outputOptions = () => [
  new Option("--benchmark <name>", "a name for the run").env("BENCHMARK").default("agentrology-benchmark"),
  new Option("--benchmark-dir <path>", "where the result file goes")
    .env("BENCHMARK_DIR")
    .default("benchmarks"),
  new Option("--resume [file]", "finish that run, or else the newest one that has these same settings"),
  new Option("--log-file <path>", "the log; a new file in logs/ unless given").env("LOG_FILE"),
  new Option("--dev", "also show the briefing, each reply and each command's output").env("IS_DEV"),
  new Option("--quiet", "keep the [START], [STEP] and [END] lines to the log"),
  jsonOption(),
];

export function registerRun(program: Command): void {
  const command = program
    .command("run")
    .description("play tasks with a model, a script or a person, and save the scores");
  const addGroup = (heading: string, options: Option[]) => {
    command.optionsGroup(heading);
    for (const option of options) command.addOption(option);
  };
  addGroup("Episodes:", episodeOptions());
  addGroup("Model:", modelOptions());
  addPromptOptions(command.optionsGroup("Prompt:"));
  addArenaOptions(command.optionsGroup("Arena:")).addOption(readyMemoryOption());
  addGroup("Server:", serverOptions());
  addGroup("Output:", outputOptions());

  addExamples(command, [
    "run --suite quick --api-url https://api.openai.com/v1 --model gpt-5.6-terra",
    "run --agent reference --task-ids all",
    "run --agent reference --task-ids I1 I2 I3 --seed 7",
    "run --agent reference --task-ids I2 --dials footholds=2 hosts=2",
    "run --ollama --model qwen3:8b",
    "run --api-url https://api.openai.com/v1 --model gpt-5.6-terra --variant disguised --repeats 10",
    "run --agent reference --task-ids T01+T04+T09",
    "run --agent-cmd 'python3 agent.py' --model my-agent --suite quick",
    "run --interactive --task-ids T09",
  ]).action(async (options: RunOptions) => {
    const { executeRun } = await import("../run/execute.js");
    await executeRun(options, (name) => command.getOptionValueSource(name) === "cli");
  });
}
