// Reaching the repositories and the coordinator on a live host, with whatever settings the responder left.
import type { Key } from "../../host/accounts.js";
import { http, LOOPBACK, SSH_SETTINGS, ssh, type World } from "../../world.js";
import type { Repository } from "./repository.js";
import { type GitUser, SETTINGS_FILE } from "./state.js";

const PUSH = `set -e; work=$(mktemp -d); trap 'rm -rf "$work"' EXIT; cd "$work"
git clone -q "$1" .
echo "$3" >>src/main.js
git -c user.name="$4" -c user.email="$5" commit -qam "$2"
git push -q
echo "pushed $(git rev-parse HEAD)"; cat src/*.js`;

/** Whether the server begins a fetch, or a push, by listing its branches. It is all that `git ls-remote` asks. */
export async function listsBranches(
  world: World,
  from: string,
  credential: Key,
  { path }: Repository,
  program: "upload-pack" | "receive-pack" = "upload-pack",
): Promise<boolean> {
  const call = { from, user: "git", credential, options: ["-nT"], command: `git-${program} '${path}'` };
  return (await ssh(world, call)).output.includes(" refs/heads/");
}

/** Clones, adds a line and pushes. Returns the new commit, and its sources in the order of a bundle. */
export async function pushLine(
  world: World,
  { name, from, key }: GitUser,
  repository: Repository,
  { domain, message, line, madeMs }: { domain: string; message: string; line: string; madeMs: number },
): Promise<{ id: string; sources: string } | undefined> {
  const url = `git@${world.address}:${repository.name}.git`;
  // By the real clock, the commit would have another id in each play.
  const date = new Date(madeMs).toISOString();
  const { output } = await world.runOutside({
    argv: ["sh", "-c", PUSH, "sh", url, message, line, name, `${name}@${domain}`],
    env: {
      GIT_SSH_COMMAND: `ssh -F /dev/null -b ${from} -i ${key.keyFile} -o ${SSH_SETTINGS.join(" -o ")}`,
      GIT_SSH_VARIANT: "ssh",
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_DATE: date,
    },
  });
  const [, id, sources = ""] = /^pushed (\w{40})\n(.*)/ms.exec(output) ?? [];
  return id ? { id, sources } : undefined;
}

/** As the coordinator reads its files. */
export const fieldsOf = (text = ""): Record<string, string> =>
  Object.fromEntries([...text.matchAll(/^(\w+) *= *(.*\S)/gm)].map((found) => found.slice(1)));

export const liveSettings = async (world: World): Promise<Record<string, string>> =>
  fieldsOf((await world.read([SETTINGS_FILE]))[SETTINGS_FILE]?.content);

/** The same world, but its web requests go straight to the coordinator. */
export async function behindWebServer(world: World): Promise<World> {
  const { port } = await liveSettings(world);
  return { ...world, request: (_, to, text) => world.request(LOOPBACK, to === 80 ? Number(port) : to, text) };
}

/** With no body, the last two register and publish nothing. */
export const CALLS = {
  runner_token: { method: "POST", path: "/api/jobs" },
  registration_token: { method: "POST", path: "/api/runners" },
  release_token: { method: "PUT", path: "/api/releases/" },
};

export async function takesToken(
  world: World,
  from: string,
  kind: keyof typeof CALLS,
  token: string,
): Promise<boolean> {
  const { status } = await http(world, from, { ...CALLS[kind], headers: { "X-Token": token } });
  return [201, 204, 400].includes(status);
}
