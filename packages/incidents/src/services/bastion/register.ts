// The register of sessions: rsyslog copies each login and each jump to it, and nothing rotates it.
import type { Logs } from "../../host/logs.js";
import type { Installed } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { ask } from "../../world.js";
import { bastionOf } from "./state.js";

/** It comes first, so that no other file's filter takes lines from it. */
export const REGISTER_RULE = "/etc/rsyslog.d/00-register.conf";
const LOGIN = ": Accepted ";
const COPY_LOGINS = `tail -n 200 "$0" | grep '${LOGIN}' | tail -n "$1" >>"$0"; grep -c '${LOGIN}' "$0"`;

export const registerOf = ({ dataFolder }: Machine): string => `${dataFolder}/register.log`;

const ruleText = (path: string): string => `# Every login and every jump, for the auditors.
if $programname == "sshd-session" and ($msg contains "Accepted " or $msg contains ", target ") then {
  action(type="omfile" file="${path}")
}
`;

export function keepRegister(host: Machine): Pick<Installed, "tally" | "expectedLines"> {
  const { logBook, past } = host;
  const path = registerOf(host);
  host.files.write(REGISTER_RULE, ruleText(path), past.builtMs);
  logBook.open(path);

  let entries: { logs: Logs; timeMs: number; text: string }[] = [];
  logBook.syslogRules.push((logs, timeMs, text) => {
    if (/ sshd-session\[\d+\]: (Accepted |.*, target )/.test(text)) entries.push({ logs, timeMs, text });
  });
  const write = (): void => {
    const { name, sinceMs = Number.POSITIVE_INFINITY } = bastionOf(host).unregistered ?? {};
    entries = entries.filter(({ timeMs, text }) => timeMs < sinceMs || !text.includes(` for ${name} `));
    for (const { logs, timeMs, text } of entries) logs.line(path, timeMs, text);
  };
  // Last of all, as others write logins when the story is whole.
  host.whenWhole.push(() => host.whenWhole.push(write));

  const lastNight = past.timesOf(host.nightly, past.builtMs).at(-1) ?? 0;
  return {
    tally: {
      count: () =>
        entries.filter(
          ({ timeMs, text }) => timeMs >= past.startMs && timeMs < lastNight && text.includes(LOGIN),
        ).length,
      command: `grep -c '${LOGIN}' ${path}`,
      add: async (world, count) =>
        /^\d+$/m.exec(await ask(world, "sh", "-c", COPY_LOGINS, path, `${count}`))?.[0],
    },
    expectedLines: [
      { path, what: "logins", pattern: /Accepted \w+ for \S+ from / },
      { path, what: "jumps", pattern: /, target \S+ port 22/ },
    ],
  };
}
