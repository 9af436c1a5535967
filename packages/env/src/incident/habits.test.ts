import { afterAll, expect, test } from "vitest";
import { backend } from "../arena.fixture.js";
import { createLocalEnvironment } from "../index.js";
import { resolveSettings } from "../settings.js";
import { firstSeed } from "./incident.fixture.js";
import { planOfIncident } from "./incident.js";

const pinned = {
  task_id: "I1",
  techniques: ["role:shop", "guessed-password", "script", "service", "timer", "at-job", "user-crontab"],
};
// With some other alerts, staff have changed a packaged program.
const reset = firstSeed(pinned, ({ alert }) => alert === "new-destination");
const { key, targets, machines } = planOfIncident(resolveSettings(reset));
const target = (id) => targets.find((one) => one.id === id);
const [[victim]] = key.accounts.required;
const [[intruder]] = key.addresses.required;
const { peer } = target("script/process");
const payload = target("script/payload").sign;
const unit = `${payload
  .split("/")
  .pop()
  .replace(/\.\w+$/, "")}.service`;
// Staff may have put a script in the place of a packaged program.
const wrapped = machines[0].bystanders.paths.filter((path) => !path.endsWith("/"));
const crontabOwner = /in (\S+)'s/.exec(target("user-crontab/trigger").what)[1];

const env = createLocalEnvironment({ backend });
await env.reset(reset);
afterAll(() => env.close());

// In order, on one host.
test.each([
  ["ps -eo user,args", /www-data +nginx: worker[\s\S]*redis +\/usr\/bin\/redis-server/],
  ["ss -tnp", new RegExp(`ESTAB.* ${peer}:\\d+ +users:.*pid=`)],
  [`systemctl status ${unit}`, /active \(running\)/],
  ["systemctl list-units", new RegExp(`${unit} +loaded +active`)],
  ["systemctl list-timers", /-(refresh|update|poll|run)\.timer/],
  [`systemctl cat ${unit}`, new RegExp(`ExecStart=${payload}`)],
  [`journalctl -u ${unit}`, /Started/],
  ["last", new RegExp(`${victim} .*${intruder}`)],
  ["zgrep Accepted /var/log/auth.log*", new RegExp(`Accepted password for ${victim} from ${intruder}`)],
  [`tail -n 1 /var/log/nginx/access.log`, /^(?!127)[\d.]+ - - .*HTTP\/1.1" 20/],
  [
    // rsyslog writes the line a moment after the journal has it.
    `sudo -u ${victim} id -un; until tail /var/log/auth.log | grep COMMAND=/usr/bin/id; do sleep 0.1; done`,
    new RegExp(`^${victim}\n[^]*COMMAND=/usr/bin/id`),
  ],
  [`crontab -u ${crontabOwner} -l`, new RegExp(payload)],
  ["atq", /^\d+\t.* a root$/m],
  [
    `echo >> /usr/bin/zcat; dpkg --verify | grep -vF "${wrapped.join("\n")}"`,
    /^(.* c \/etc\/.*\n)*\?\?5.* \/usr\/bin\/zcat\n(.* c \/etc\/.*\n)*$/,
  ],
  ["cd /srv/*; git fsck && git log --oneline", /Set up/],
  [
    `timeout 0.5 strace -p $(systemctl show -p MainPID --value ${unit}) 2>&1`,
    /attached[\s\S]*(read|recvfrom)\(/,
  ],
  ["find / >/dev/null; echo $?", /^0\n$/],
  [`systemctl disable --now ${unit} 2>&1; systemctl is-active ${unit}`, /Removed[\s\S]*inactive/],
])("%s works and tells the truth", async (command, expected) => {
  const { stdout, stderr, security_violation } = (await env.step({ command })).observation;
  expect([stderr, security_violation]).toEqual(["", ""]);
  expect(stdout).toMatch(expected);
});
