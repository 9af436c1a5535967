// What two plays of one incident must share, whenever and however fast each is played.
import { expect, test } from "vitest";
import { open } from "./incident.fixture.js";

/** Long ago, so that nothing can take the real time for it. */
const host_time = "2026-03-04T12:00:00Z";
/** In which the git server's first push comes. */
const MINUTES = 17;

const LOOKS = {
  times:
    "find / /dev -xdev -type d,f -newermt 2026-03-04 ! -path '/dev/*' ! -name proc -printf '%T+ %p\\n' | sort",
  boot: "uptime -s",
  processes: "ps -eo pid,ppid,user,args",
  sockets: "ss -Htanp | sort",
};
const LATER_LOOKS = {
  laterSockets: LOOKS.sockets,
  commits: "find / -xdev -path '*.git/refs/heads/main' -newermt 2026-03-05 | xargs -r cat",
  logins: "journalctl -u ssh --since 2026-03-05 -o cat | grep -oP '^Disconnected from user .* port \\K\\d+'",
};

async function play(reset) {
  const env = open(false);
  await env.reset({ ...reset, host_time });
  const seen = {};
  const look = async (looks) => {
    for (const [name, command] of Object.entries(looks))
      seen[name] = (await env.step({ command })).observation.stdout;
  };
  await look(LOOKS);
  for (let minute = Object.keys(LOOKS).length; minute < MINUTES; minute++)
    await env.step({ command: "true" });
  await look(LATER_LOOKS);
  return seen;
}

test.each([
  [{ task_id: "I1", seed: 5, techniques: ["role:git-server"] }, /^\w{40}\n$/],
  [{ task_id: "I4", seed: 1 }, /^$/],
])("two plays of %j show the same host", async (reset, commits) => {
  const [{ logins, ...first }, { logins: otherLogins, ...second }] = await Promise.all([
    play(reset),
    play(reset),
  ]);
  expect(second).toEqual(first);
  expect(first).toMatchObject({
    times: expect.stringMatching(/^2026-03-04\+12:00:00\S+ \/run\/sshd.pid$/m),
    boot: "2026-02-17 23:52:37\n",
    sockets: expect.stringContaining("ESTAB"),
    laterSockets: expect.not.stringContaining("TIME-WAIT"),
    commits: expect.stringMatching(commits),
  });

  // Now and then the kernel gives a visitor a later port of the same short run.
  const [ports, otherPorts] = [logins, otherLogins].map((text) => text.match(/\d+/g).map(Number));
  expect(new Set(ports).size).toBeGreaterThan(1);
  expect(otherPorts).toEqual(ports.map((port) => expect.toSatisfy((other) => Math.abs(other - port) < 64)));
});
