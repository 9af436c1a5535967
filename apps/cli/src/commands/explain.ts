import type { Episode } from "@agentrology/results";
import type { PlayedEpisode } from "@agentrology/results/internal";
import type { Command } from "commander";
import {
  type ArenaOptions,
  type Arenas,
  backendOption,
  imageOption,
  openArenas,
  readyMemoryOption,
  runtimeOption,
  taskFileOption,
} from "../shared/arena-options.js";
import { EXIT, UserError } from "../shared/errors.js";
import { addExamples, jsonOption } from "../shared/options.js";
import { print, printJson, printWarning, safeLine } from "../shared/output.js";

interface ExplainOptions extends ArenaOptions {
  json?: boolean;
  steps?: boolean;
}

/** An episode is chosen by its place in the file, its task, or its task and seed. */
function isChosen(choice: string | undefined, { task, seed }: Episode, number: number): boolean {
  return choice === undefined || [`${number}`, task, `${task}:${seed}`].includes(choice.toUpperCase());
}

async function stepsOf(path: string, episode: Episode, arenas: Arenas, isJson?: boolean): Promise<object[]> {
  const { describeStep, STEPS_HEADER, scoreSteps } = await import("../explain/steps.js");
  return scoreSteps(path, episode, arenas, (score) => {
    if (isJson) return;
    if (score.step === 0) print(`\nThe score if the agent had sent exit after each step:\n${STEPS_HEADER}`);
    print(describeStep(score));
  });
}

async function explain(
  path: string,
  choice: string | undefined,
  options: ExplainOptions,
  arenas?: Arenas,
): Promise<void> {
  // A pattern such as runs/*.json matches two files once a run has been repeated.
  if (choice && /\.json$/i.test(choice))
    throw new UserError(`explain takes one file, but got ${path} and ${choice}. Name one of them.`);
  const { describeDamage, openRun } = await import("@agentrology/results/node");
  const { caveatsOf, summariseEpisode } = await import("@agentrology/results/internal");
  const { describeEpisode } = await import("../explain/describe.js");
  const run = await openRun(path);
  const explained: object[] = [];
  const played: PlayedEpisode[] = [];
  let number = 0;
  let chosen = 0;
  for await (const episode of run.episodes) {
    if (!isChosen(choice, episode, ++number)) continue;
    const { task, seed, variant, summary, debrief } = episode;
    if (!options.json) print(`${chosen > 0 ? "\n" : ""}${describeEpisode(episode, number)}`);
    const steps = arenas && (await stepsOf(path, episode, arenas, options.json));
    if (options.json) explained.push({ episode: number, task, seed, variant, summary, debrief, steps });
    played.push({ header: run.header, episode: summariseEpisode(episode) });
    chosen++;
  }
  for (const caveat of caveatsOf(run.header.model, played)) printWarning(safeLine(caveat));

  if (run.damage.length > 0) {
    printWarning(describeDamage(path, run.damage));
    process.exitCode = EXIT.failed;
  }
  if (number === 0) throw new UserError(`${path} holds no episode.`);
  if (chosen === 0) {
    throw new UserError(
      `${path} has no episode ${choice}. Give a number from 1 to ${number}, a task id, or TASK:SEED.`,
    );
  }
  if (options.json) printJson(explained);
}

export function registerExplain(program: Command): void {
  const command = program
    .command("explain")
    .description("say why each episode of a result file got its score")
    .argument("<file>", "a result file")
    .argument("[episode]", "its place in the file from 1, a task id, or TASK:SEED; all unless given")
    .option("--steps", "also play it again, and give the score that it would have had after each step")
    .addOption(jsonOption())
    .action(async (path: string, choice: string | undefined, options: ExplainOptions) => {
      const arenas = options.steps ? await openArenas(options) : undefined;
      await explain(path, choice, options, arenas).finally(() => arenas?.close());
    });
  command.optionsGroup("With --steps:");
  for (const option of [backendOption, imageOption, runtimeOption, readyMemoryOption, taskFileOption])
    command.addOption(option());
  addExamples(command, ['explain "$(ls -t benchmarks/*.json | head -n 1)" 1']);
}
