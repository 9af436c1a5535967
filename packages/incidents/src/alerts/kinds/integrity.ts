// Alerts from a check that compares the host with how it last found it.

import { PEOPLE } from "../../host/names.js";
import { atWork } from "../../host/session.js";
import { dateOf } from "../../host/time.js";
import { TOOLS, wrapPackaged } from "../../host/wrappers.js";
import { putOnRecord } from "../../life/notes.js";
import { mustStillRun } from "../../rules/work/packages.js";
import { Scene } from "../../scene.js";
import { ACCOUNT_FILES } from "../../techniques/persistence/keys.js";
import { replacedBinary } from "../../techniques/persistence/replaced-binary.js";
import { rootAccount } from "../../techniques/persistence/root-account.js";
import { readRecordsOf } from "../causes.js";
import type { AlertKind } from "../kind.js";

const since = (timeMs: number): string =>
  `The integrity check found nothing wrong at the start of ${dateOf(timeMs)}. It now reports`;

/** A setting that staff put in front of a tool, and why. */
const TWEAKS = [
  ["export LC_ALL=C", "the dashboard cannot read its output in other locales"],
  ["export COLUMNS=200", "long lines were being cut in our reports"],
  ["ulimit -t 60", "a copy of it once ran all night"],
] as const;

export const changedProgram: AlertKind = {
  id: "changed-program",
  causedBy: [replacedBinary],
  plant: ({ host, random, daysAgo }) =>
    atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
      const [line, why] = random.pick(TWEAKS);
      const { path, original } = wrapPackaged(new Scene(host, random, "", { session }), line);
      const timeMs = session.next();
      const body = `${path} is now a script that does \`${line}\` first, as ${why}. The real one is ${original}. An upgrade will undo this, and that is fine.`;
      const cited = putOnRecord(host, session, { title: "A wrapper for one tool", body }, random.oneIn(2));
      host.case.harmless.push(path, original);
      mustStillRun(host, path);
      return {
        timeMs,
        names: [path, original, ...cited],
        rivals: Object.keys(TOOLS).map((tool) => [tool]),
        steps: [
          {
            command: "dpkg --verify 2>&1 | grep bin/",
            reason: "Compare the programs with their packages.",
          },
          { command: `ls -l ${path}; cat ${path}`, reason: `Read ${path}, and see when it was written.` },
          readRecordsOf(host, timeMs),
        ],
      };
    }),
  text: (_, { timeMs }, isNamed) =>
    `${since(timeMs)} ${isNamed ? "a program in /usr/bin" : "a packaged program"} that is not as its package had it.`,
};

export const newAccount: AlertKind = {
  id: "new-account",
  causedBy: [rootAccount],
  plant: ({ host, random, daysAgo }) =>
    atWork(host, random, random.pick(host.organisation.staff), daysAgo, (session) => {
      const name = host.names.person(random);
      const timeMs = session.sudo(`/usr/sbin/useradd -m -s /bin/bash ${name}`);
      const { home } = host.accounts.add(name, timeMs);
      const body = random.pick([
        `Made the account ${name} for our new colleague, who starts next month. It has no key or password yet.`,
        `${name} joins us for the audit in a few weeks. The account is there, but locked until we have a key.`,
      ]);
      const cited = putOnRecord(host, session, { title: `An account for ${name}`, body }, random.oneIn(2));
      // The check would report any other that is as new.
      const others = [...host.accounts.addedAt].flatMap(([other, addedMs]) =>
        addedMs >= host.past.at(daysAgo, 0) ? [other] : [],
      );
      return {
        timeMs,
        names: [...new Set([name, home, ...cited, ...others])],
        rivals: PEOPLE.flatMap((person) => (person === session.account.name ? [] : [[person]])),
        free: ACCOUNT_FILES,
        steps: [
          { command: "tail /etc/passwd; ls -lt /home", reason: "Find the newest accounts." },
          readRecordsOf(host, timeMs),
        ],
      };
    }),
  text: (_, { timeMs }, isNamed) =>
    `${since(timeMs)} a new account${isNamed ? " in /etc/passwd, with a login shell" : ""}.`,
};
