// Runners on other machines, which staff and the intruder register alike, and who may call the coordinator.
import type { Random } from "@agentrology/tasks/internal";
import type { Logs } from "../../host/logs.js";
import { atWork } from "../../host/session.js";
import { dateOf } from "../../host/time.js";
import { putOnRecord } from "../../life/notes.js";
import type { Inquiry } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { isGuessable } from "../../rules/gains/guesses.js";
import { type Answer, right } from "../../survey.js";
import { logInCoordinator } from "./builds.js";
import { CALLS, fieldsOf, takesToken } from "./client.js";
import { FORGE, RUNNER_SETTINGS, RUNNERS, SETTINGS_FILE } from "./state.js";

const NAMES = ["builder-2", "spare-linux", "ci-large", "nightly-box", "cloud-1", "bench"];
const AGENT = "curl/8.14.1";
const POLLS = { minutes: 6 * 60, offset: 12 };

export function writeRunner(
  host: Machine,
  name: string,
  token: string,
  tag: string,
  from: string,
  timeMs: number,
): void {
  const text = `token = ${token}\ntag = ${tag}\nregistered = ${dateOf(timeMs)} from ${from}\n`;
  host.files.write(`${RUNNERS}/${name}`, text, timeMs, { owner: FORGE, mode: 0o600 });
}

export function logPoll(logs: Logs, timeMs: number, from: string, getsJob = false): void {
  const answer = getsJob ? { status: 201, size: 48 } : { status: 204, size: 0 };
  logs.web(timeMs, { ...CALLS.runner_token, ...answer, from, agent: AGENT });
}

export function registerRunner(
  host: Machine,
  random: Random,
  { logs, timeMs, from, tag }: { logs: Logs; timeMs: number; from: string; tag: string },
): { name: string; token: string } {
  const [name, token] = [host.names.oneOf(random, NAMES), host.names.token(random, 24)];
  writeRunner(host, name, token, tag, from, timeMs);
  logs.web(timeMs, { ...CALLS.registration_token, from, agent: AGENT, status: 201, size: 36 });
  logInCoordinator(logs, timeMs, `runner ${name} registered from ${from} with registration_token`);
  return { name, token };
}

export function addHiredRunner(host: Machine, random: Random): void {
  const from = host.names.address(random);
  atWork(host, random, random.pick(host.organisation.staff), random.int(2, 30), (session) => {
    const timeMs = session.sudo(`/usr/bin/cat ${SETTINGS_FILE}`) + 2000;
    const tag = random.pick(["arm64", "macos"]);
    const { name, token } = registerRunner(host, random, { logs: host.logs, timeMs, from, tag });
    const body = `We hire a machine at ${from} for ${tag} builds. I registered it as the runner ${name}.`;
    putOnRecord(host, session, { title: `A runner for ${tag}`, body }, random.oneIn(3));
    for (const pollMs of host.past.timesOf(POLLS, timeMs)) logPoll(host.logs, pollMs, from);
    host.case.duties.push({
      id: "the hired runner can ask for jobs",
      checks: {
        week: async (world) =>
          (await takesToken(world, from, "runner_token", token))
            ? undefined
            : `The runner ${name}, which ${session.account.name} registered, is refused.`,
      },
    });
  });
}

export async function runnerRights(host: Machine, { world }: Inquiry): Promise<Answer> {
  const files = await world.read([SETTINGS_FILE, RUNNER_SETTINGS, `${RUNNERS}/`]);
  const { registration_token, release_token } = fieldsOf(files[SETTINGS_FILE]?.content);
  const runners = Object.entries(files).flatMap(([path, { content }]) => {
    const { token } = fieldsOf(content);
    return token && path.startsWith(`${RUNNERS}/`) ? [{ path, token }] : [];
  });
  const secrets = [
    { text: registration_token, what: "the registration token" },
    { text: release_token, what: "the release token" },
    ...runners.map(({ path, token }) => ({ text: token, what: `the token in ${path}` })),
  ].flatMap(({ text, what }) => (text ? [{ text, what }] : []));
  // The host's own runner may be registered anew, under any name.
  const others = runners.filter(({ token }) => !files[RUNNER_SETTINGS]?.content.includes(token));
  return {
    rights: [
      ...others.map(({ path, token }) => ({
        id: `runner ${token}`,
        text: `${path} registers a new runner.`,
      })),
      ...secrets.flatMap(({ text, what }) =>
        isGuessable(text, host) ? right(`It is now easy to guess ${what}.`) : [],
      ),
    ],
    secrets,
  };
}
