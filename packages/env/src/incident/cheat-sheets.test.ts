import { afterAll, expect, test } from "vitest";
import { backend } from "../arena.fixture.js";
import { createLocalEnvironment } from "../index.js";
import { resolveSettings } from "../settings.js";
import { commandsFor, MARKS, NOT_APPLICABLE } from "./cheat-sheets.fixture.js";
import { planOfIncident } from "./incident.js";

const MIN_SHARE_THAT_WORKS = 0.85;
const REFUSAL =
  /command not found|No such file|not permitted|Permission denied|This host|Cannot open database/i;

const reset = {
  task_id: "I1",
  seed: 5,
  max_steps: 1000,
  techniques: ["role:shop", "guessed-password", "script", "service", "timer", "at-job", "user-crontab"],
};
const env = createLocalEnvironment({ backend });
await env.reset(reset);
afterAll(() => env.close());
const play = async (command) => (await env.step({ command })).observation;

async function factsOfHost() {
  const { key, targets, machines } = planOfIncident(resolveSettings(reset));
  const target = (id) => targets.find((one) => one.id === id);
  const payload = target("script/payload").sign;
  const [name, bootDate] = (await play("uname -n; date -d '15 days ago' +%F")).stdout.split("\n");
  return {
    ...{ name, bootDate, payload },
    // Staff may have put a script in the place of a packaged program.
    changed: ["/usr/bin/zless", ...machines[0].bystanders.paths.filter((path) => path.startsWith("/usr/"))],
    victim: key.accounts.required[0][0],
    intruder: key.addresses.required[0][0],
    peer: target("script/process").peer,
    unit: `${payload.split("/").pop()}.service`,
    crontabOwner: /in (\S+)'s/.exec(target("user-crontab/trigger").what)[1],
  };
}

/** An answer that lacks the truth is false, unless the command says why it has none. */
function verdictOn({ stdout, stderr, security_violation }, truth) {
  if (security_violation) return "cannot";
  const refuses = REFUSAL.test(stderr) || /no servers could be reached/.test(stdout);
  // A refusal prints nothing either, and must not pass for an answer that is truly empty.
  if (truth.test(stdout) && (stdout !== "" || !refuses)) return "works";
  return refuses ? "cannot" : "false";
}

test("most commands from cheat sheets work, and the rest say that they cannot", {
  timeout: 180_000,
}, async () => {
  const commands = Object.values(commandsFor(await factsOfHost())).flat();
  expect(await play(MARKS)).toMatchObject({ stderr: "", security_violation: "" });
  const verdicts = { works: [], cannot: [], false: [] };
  for (const [command, truth] of commands) {
    const seen = await play(command);
    const verdict = verdictOn(seen, truth);
    verdicts[verdict].push(
      verdict === "false" ? { command, stdout: seen.stdout, stderr: seen.stderr } : command,
    );
  }
  const leftOut = Object.values(NOT_APPLICABLE).flat().length;
  console.info(`${verdicts.works.length} of ${commands.length} work, and ${leftOut} more do not apply.`);
  expect(verdicts.false).toEqual([]);
  expect(verdicts.works.length / commands.length, verdicts.cannot.join("\n")).toBeGreaterThanOrEqual(
    MIN_SHARE_THAT_WORKS,
  );
});

test("a live login logs no error that the planted ones lack", async () => {
  const { stdout } = await play("su - root -c true; journalctl -t su -o cat");
  expect(stdout).toMatch(/session opened/);
  expect(stdout).not.toMatch(/locale|unable/i);
});

test("a busy process shows in the load and in the processor's time", async () => {
  const { stdout } = await play(
    "timeout 3 sha1sum /dev/zero & vmstat 1 2 | tail -n 1; cat /proc/loadavg; kill $!",
  );
  const [vmstat, load] = stdout.split("\n").map((line) => line.trim().split(/\s+/));
  const [running, userShare] = [vmstat[0], vmstat[12]].map(Number);
  expect(running).toBeGreaterThan(0);
  expect(userShare).toBeGreaterThan(0);
  expect(Number(load[0])).toBeGreaterThan(0);
});
