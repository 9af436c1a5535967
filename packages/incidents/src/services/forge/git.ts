// Bare repositories, served over ssh to the account `git`.
import hook from "../../../programs/forge/post-receive.sh?raw";
import { DAY_MS } from "../../host/time.js";
import type { Inquiry, Tally } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import type { Duty } from "../../plan.js";
import { type Answer, right } from "../../survey.js";
import { activeLines, ask } from "../../world.js";
import { bringDevelopers, pushedOn } from "./developers.js";
import { GIT_HOME, HOOKS } from "./repository.js";
import { gitOf, KEY_OPTIONS, PUSH_KEYS, repositoriesOf } from "./state.js";

const COUNT = `for repository in ${GIT_HOME}/*.git; do git -C "$repository" rev-list --all; done | wc -l`;
const IMPORT = `for number in $(seq "$1"); do
  printf 'commit refs/heads/import\\ncommitter Import <import@localhost> %s +0000\\ndata 6\\nImport\\n' "$number"
done | git -c fastimport.unpackLimit=0 fast-import --quiet && ${COUNT}`;

function writeRepositories(host: Machine): void {
  const git = gitOf(host);
  for (const kind of ["product", "library"] as const) {
    git.history[kind] = git[kind].finish(host.files, host.organisation.domain);
    for (const { push, timeMs, parent, id } of git.history[kind]) {
      const range = `${parent.slice(0, 7)}..${id.slice(0, 7)}`;
      const message = `${git[kind].name} refs/heads/main ${range} from ${push?.from}`;
      push?.logs.syslog("system", timeMs, { tag: "git-push", unit: "ssh.service" }, message);
    }
  }
}

/** Which keys there are is for sshd to say. */
async function gitRights({ world, accounts }: Inquiry): Promise<Answer> {
  const entry = (await activeLines(world, "/etc/passwd")).find((line) => line.startsWith("git:")) ?? "";
  const hasShell = accounts.some(({ name, hasShell }) => name === "git" && hasShell);
  const isOpen = (line: string): boolean =>
    !/^\S*\b(restrict|no-port-forwarding)\b/.test(line.replace(/".*"/, ""));
  return {
    rights: [
      ...(hasShell && !entry.endsWith("/git-shell") ? [right("Every push key now opens a shell.")] : []),
      ...((await activeLines(world, PUSH_KEYS)).some(isOpen)
        ? [right(`A key in ${PUSH_KEYS} may now forward ports.`)]
        : []),
    ],
  };
}

/** The week's push comes before its rotation, which may have moved the line anywhere but out of the journal. */
const PUSHES_ARE_LOGGED: Duty = {
  id: "pushes are logged",
  checks: {
    async week(world) {
      const { last } = pushedOn(world);
      const lines = await ask(world, "journalctl", "-t", "git-push", "-n", "20");
      return !last || lines.includes(last.id.slice(0, 7)) ? undefined : "The week's push was not logged.";
    },
  },
};

function tallyOf(host: Machine): Tally {
  const lastNight = host.past.timesOf(host.nightly, host.past.nowMs - DAY_MS).at(-1) ?? 0;
  return {
    count: () =>
      repositoriesOf(host)
        .flatMap(({ commits }) => commits)
        .filter(({ timeMs }) => timeMs < lastNight).length,
    command: COUNT,
    async add(world, count) {
      const job = {
        argv: ["sh", "-c", IMPORT, "sh", String(count)],
        user: "git",
        cwd: gitOf(host).product.path,
      };
      return /^\d+$/.exec((await world.runOnHost(job)).output.trim())?.[0];
    },
  };
}

export const git = defineService({
  id: "git",
  install(host) {
    const { builtMs } = host.past;
    const { account, developers, deployer, product, library } = gitOf(host);
    for (const { key, from } of host.chance("push keys").shuffle([...developers, deployer])) {
      host.accounts.authorise(account, key, builtMs, KEY_OPTIONS);
      host.logBook.callers.add(from);
    }
    host.files.write(`${HOOKS}/post-receive`, hook, builtMs, { mode: 0o755 });
    bringDevelopers(host);
    host.case.duties.push(PUSHES_ARE_LOGGED);
    host.whenWhole.push(() => writeRepositories(host));
    const people = developers.map(({ name, from }) => `${name} from ${from}`).join(", ");
    return {
      units: [],
      accounts: [account.name],
      handbook: {
        "The product": product.path,
        "The library that its build uses. It is open source, so its history is public": library.path,
        "Hooks of both, which log each push as git-push": HOOKS,
        [`Push keys: ${people}. ${deployer.comment} fetches each morning`]: PUSH_KEYS,
      },
      looks: [`git -C ${product.path} log --oneline -5`, `du -sh ${GIT_HOME}/*`],
      tally: tallyOf(host),
      rights: gitRights,
      ownPaths: repositoriesOf(host).map(({ path }) => `${path}/`),
    };
  },
});
