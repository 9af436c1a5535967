import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import type Docker from "dockerode";
import { SandboxError } from "../errors.js";
import type { Recipe } from "../image.js";
import { statusOf } from "./engine.js";

const LOG_LINES_KEPT = 15;

type Progress = (line: string) => void;

async function exists(docker: Docker, image: string): Promise<boolean> {
  try {
    await docker.getImage(image).inspect();
    return true;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

/** The engine reports a failed build or pull inside a successful response. */
async function follow(response: NodeJS.ReadableStream, onProgress: Progress): Promise<void> {
  let log = "";
  for await (const line of createInterface({ input: response })) {
    const { stream = "", error } = JSON.parse(line || "{}") as { stream?: string; error?: string };
    log += stream;
    if (stream.startsWith("Step ")) onProgress(`  ${stream.trim().slice(0, 70)}`);
    if (error) throw new Error([...log.split("\n").filter(Boolean).slice(-LOG_LINES_KEPT), error].join("\n"));
  }
}

async function build(docker: Docker, recipe: Recipe, image: string, onProgress: Progress): Promise<void> {
  const { AGENTROLOGY_BASE_IMAGE, AGENTROLOGY_BUILD_NETWORK } = process.env;
  onProgress(`Building the ${recipe.name} image ${image}. This happens once, and takes a minute or two.`);
  const response = await docker.buildImage(
    { context: recipe.context, src: readdirSync(recipe.context) },
    {
      t: image,
      dockerfile: recipe.dockerfile,
      forcerm: true,
      ...(AGENTROLOGY_BASE_IMAGE && { buildargs: { BASE: AGENTROLOGY_BASE_IMAGE } }),
      ...(AGENTROLOGY_BUILD_NETWORK && { networkmode: AGENTROLOGY_BUILD_NETWORK }),
    },
  );
  await follow(response, onProgress);
}

async function pull(docker: Docker, image: string, onProgress: Progress): Promise<void> {
  onProgress(`Pulling ${image}.`);
  await follow(await docker.pull(image), onProgress);
}

/** Builds the standard image, or pulls a named one, unless the engine has it. Returns its name. */
export async function ensureImage(
  docker: Docker,
  recipe: Recipe,
  named?: string,
  onProgress: Progress = () => {},
): Promise<string> {
  const image = named ?? `agentrology-${recipe.name}:${recipe.hash}`;
  try {
    if (await exists(docker, image)) return image;
    await (named ? pull(docker, image, onProgress) : build(docker, recipe, image, onProgress));
  } catch (cause) {
    const what = named
      ? `The image ${named} (from --image or LOCAL_IMAGE_NAME) is not here and could not be pulled`
      : `The ${recipe.name} image could not be built`;
    throw new SandboxError("UNAVAILABLE", `${what}:\n${(cause as Error).message.trim()}`, { cause });
  }
  onProgress(`The ${recipe.name} image is ready.`);
  return image;
}
