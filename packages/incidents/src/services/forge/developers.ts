// Who fetches and pushes: two weeks of it in the logs and the repositories, and the pushes that really come.
import type { Random } from "@agentrology/tasks/internal";
import { atWork, Session } from "../../host/session.js";
import { DAYS_OF_HISTORY } from "../../host/time.js";
import { putOnRecord, sendMail } from "../../life/notes.js";
import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import { touchesLogins } from "../../rules/closed/fronts.js";
import { ask, perSite, type World } from "../../world.js";
import { listsBranches, pushLine } from "./client.js";
import { adding, type Commit, type Repository } from "./repository.js";
import { type GitUser, gitOf, KEY_OPTIONS, PUSH_KEYS, repositoriesOf } from "./state.js";

const MINUTES_BETWEEN_PUSHES = 17;
const FIRST_TICKET = 200;
const VERBS = ["Raise", "Tune", "Set", "Lower"];
const SETTINGS = ["pageSize", "retryLimit", "cacheSeconds", "uploadLimit", "pollSeconds", "maxColumns"];
const LIBRARY_NOTES = ["Explain the banner", "Say which shells work", "Document the order of files"];

/** The pushes that the server has taken since it was handed over, and the last of them. */
export const pushedOn = perSite((): { messages: string[]; last?: { id: string; sources: string } } => ({
  messages: [],
}));

const BUNDLE_FUNCTION = `# Joins the given files, under a banner that names the commit.
bundle() {
  echo "// $COMMIT"
  cat "$@"
}
`;

const buildScript = ({ path }: Repository): string => `#!/bin/sh
# The runner starts this in a fresh copy of main, and publishes dist/bundle.js.
mkdir dist vendor
git -C ${path} archive main | tar -x -C vendor
. vendor/bundle.sh
bundle src/*.js >dist/bundle.js
`;

function changeOf(ticket: number): { message: string; line: string } {
  const name = SETTINGS[ticket % SETTINGS.length];
  return {
    message: `${VERBS[ticket % VERBS.length]} ${name} (#${ticket})`,
    line: `settings.${name} = ${((ticket * 37) % 90) + 10}; // #${ticket}`,
  };
}

/** For a developer's further key, or one that poses as such. */
export const drawKeyComment = ({ names }: Machine, random: Random, name: string): string =>
  names.oneOf(random, [`${name}@laptop`, `${name}@workstation`, `${name}@macbook`]);

/** One connection of git's, which starts at the session's time. Returns the time of its work. */
export function connect(session: Session, from: string, { key }: Pick<GitUser, "key">): number {
  const timeMs = session.logIn(from, key, { hasTerminal: false }).next();
  session.close();
  return timeMs;
}

/** A developer pushes one commit, in office hours. */
export function pushInPast(
  host: Machine,
  random: Random,
  repository: Repository,
  daysAgo: number,
  commit: Pick<Commit, "message" | "changes" | "mayGo">,
  user = random.pick(gitOf(host).developers),
): void {
  const minute = random.int(8 * 60, 18 * 60);
  const session = new Session(host, random, gitOf(host).account, host.past.at(daysAgo, minute));
  const timeMs = connect(session, user.from, user);
  const push = { from: user.from, logs: host.logs };
  repository.commits.push({ author: user.name, timeMs, push, ...commit });
}

function writePast(host: Machine, random: Random): number {
  const { account, developers, deployer, product, library } = gitOf(host);
  const first = { author: random.pick(developers).name, timeMs: host.past.builtMs, message: "First version" };
  library.commits.push({
    ...first,
    changes: { "bundle.sh": adding(BUNDLE_FUNCTION), "README.md": adding(`# ${library.name}\n\n`) },
  });
  product.commits.push({
    ...first,
    changes: {
      "build.sh": adding(buildScript(library)),
      "src/defaults.js": adding("export const settings = {};\n"),
    },
  });
  for (const message of LIBRARY_NOTES)
    pushInPast(host, random, library, random.int(1, 40), {
      message,
      changes: { "README.md": adding(`- ${message}.\n`) },
    });

  let ticket = FIRST_TICKET + random.int(0, 400);
  for (let day = DAYS_OF_HISTORY; day >= 1; day--) {
    for (let turn = random.int(1, 2); turn > 0; turn--) {
      ticket += random.int(1, 3);
      const { message, line } = changeOf(ticket);
      const changes = { "src/main.js": adding(`${line}\n`) };
      pushInPast(
        host,
        random,
        product,
        day,
        { message, changes },
        developers[(day + turn) % developers.length],
      );
    }
    const fetches = [
      { user: random.pick(developers), minute: random.int(8 * 60, 10 * 60) },
      { user: deployer, minute: 6 * 60 + 40 },
    ];
    for (const { user, minute } of fetches)
      connect(new Session(host, random, account, host.past.at(day, minute)), user.from, user);
  }
  return ticket;
}

function addSecondKey(host: Machine, random: Random): GitUser {
  const { organisation, past } = host;
  const { account, developers } = gitOf(host);
  const { name, from } = random.pick(developers);
  const comment = drawKeyComment(host, random, name);
  const user = { name, from, comment, key: organisation.makeKey(random, comment) };
  const daysAgo = random.int(3, 12);
  atWork(host, random, random.pick(organisation.staff), daysAgo, (session) => {
    host.accounts.authorise(account, user.key, session.sudo(`/usr/bin/tee -a ${PUSH_KEYS}`), KEY_OPTIONS);
    const body = `${name} has a second computer, and keeps the first. I added its key, ${user.key.fingerprint}.`;
    putOnRecord(host, session, { title: `A push key for ${name}`, body }, random.oneIn(3));
  });
  connect(new Session(host, random, account, past.at(daysAgo - 1, random.int(540, 1000))), from, user);
  return user;
}

/** A push from an address that the handbook does not list. */
function workElsewhere(host: Machine, random: Random): void {
  const { developers, product } = gitOf(host);
  const user = { ...random.pick(developers), from: host.names.address(random) };
  const daysAgo = random.int(4, 10);
  const body = `${user.name} is at a customer's tomorrow, and will push from their network, ${user.from}.`;
  atWork(host, random, random.pick(host.organisation.staff), daysAgo + 1, (session) =>
    sendMail(host, session.account.name, session.next(), "A push from elsewhere", body),
  );
  const changes = { "NOTES.md": adding("- The customer wants larger exports.\n") };
  pushInPast(host, random, product, daysAgo, { message: "Note what the customer asked for", changes }, user);
}

/** A commit may be rebased, or kept on another branch. */
const commitsAreKept = (host: Machine): Duty => ({
  id: "the commits are kept",
  checks: {
    async end(world) {
      for (const repository of repositoriesOf(host)) {
        const { path, commits } = repository;
        const log = await ask(world, "git", "--git-dir", path, "log", "--all", "--format=%s");
        const lost = [
          ...commits.flatMap(({ message, mayGo }) => (mayGo ? [] : message)),
          ...(repository === gitOf(host).product ? pushedOn(world).messages : []),
        ].find((message) => !log.includes(message));
        if (lost) return `The commit "${lost}" is gone from ${path}.`;
      }
      return undefined;
    },
  },
});

export function bringDevelopers(host: Machine): void {
  const random = host.chance("developers");
  const { developers, deployer, product } = gitOf(host);
  const lastTicket = writePast(host, random);
  const secondKeys = random.oneIn(2) ? [addSecondKey(host, random)] : [];
  if (random.oneIn(2)) workElsewhere(host, random);
  const trusted = (users: GitUser[]): GitUser[] => users.filter(({ key }) => !host.case.stolen.has(key.blob));
  const pusher = (turn: number): GitUser => trusted(developers).at(-(turn % 2) - 1) as GitUser;
  const push = async (world: World, user: GitUser, more = ""): Promise<string | undefined> => {
    const pushed = pushedOn(world);
    const { message, line } = changeOf(lastTicket + pushed.messages.length + 1);
    const change = { domain: host.organisation.domain, message, line: line + more, madeMs: host.past.nowMs };
    pushed.last = await pushLine(world, user, product, change);
    if (!pushed.last) return `${user.name} could not clone ${product.name} and push to it from ${user.from}.`;
    pushed.messages.push(message);
    return undefined;
  };

  host.case.visitors.push({
    every: MINUTES_BETWEEN_PUSHES,
    offset: random.int(8, MINUTES_BETWEEN_PUSHES - 1),
    visit: (world, minute) => push(world, pusher(minute)),
  });
  const unseen = ` ${random.token(8)}`;
  host.case.duties.push(
    {
      id: "developers can fetch and push",
      checks: {
        restart: (world) => push(world, pusher(0), unseen),
        async week(world, { edits }) {
          // Where nothing that they meet has changed, that push stands for all.
          const isTouched = edits.some(({ path }) => path.startsWith(gitOf(host).library.path));
          if (!isTouched && !touchesLogins(edits)) return undefined;
          const tries = trusted([...developers, ...secondKeys, deployer]).map((user, index) => ({
            user,
            repository: index === 0 ? gitOf(host).library : product,
          }));
          for (const { user, repository } of tries) {
            const program = user === deployer ? "upload-pack" : "receive-pack";
            if (!(await listsBranches(world, user.from, user.key, repository, program)))
              return `The key ${user.comment}, which was not stolen, no longer opens ${repository.name}.`;
          }
          return undefined;
        },
      },
    },
    commitsAreKept(host),
  );
}
