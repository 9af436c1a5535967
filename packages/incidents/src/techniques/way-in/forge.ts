// What the ways in by a push key share.
import type { Step } from "../../plan.js";
import { ofLine } from "../../remedies.js";
import type { Scene } from "../../scene.js";
import { listsBranches } from "../../services/forge/client.js";
import { connect } from "../../services/forge/developers.js";
import { adding } from "../../services/forge/repository.js";
import {
  BUILD_LOGS,
  type GitUser,
  gitOf,
  PUSH_KEYS,
  RUNNER_PERIOD,
  runnerOf,
} from "../../services/forge/state.js";
import { comeInAsService } from "./service.js";

const STEP = "(id; sudo -n -l) >dist/env.txt 2>&1\n";

export interface TakenKey {
  user: GitUser;
  story: string;
  what: string;
  /** What comes after the look at who pushed. */
  trail?: Step[];
  nearMiss: string;
}

/** At each visit he pushes a build step, which the runner runs, and a few minutes later pushes it away again. */
export function comeInByPush(scene: Scene, { user, story, what, trail = [], nearMiss }: TakenKey): void {
  const { host, random, intrusion } = scene;
  const { account, product, library, developers } = gitOf(host);
  const { address: from } = intrusion;
  const author = developers.includes(user) ? user.name : random.pick(developers).name;
  const title = random.pick(["Debug the build environment", "Check the runner", "Try a faster build"]);
  host.case.stolen.add(user.key.blob);
  const rule = comeInAsService(scene, runnerOf(host).account, story, (session) => {
    const push = (startMs: number, message: string, change: (before: string) => string): void => {
      const timeMs = connect(scene.sessionAs(account, startMs), from, user);
      const pushed = { push: { from, logs: session.logs }, mayGo: true };
      product.commits.push({ author, timeMs, message, changes: { "build.sh": change }, ...pushed });
    };
    const runMs = session.waitFor(RUNNER_PERIOD);
    push(runMs - random.int(90_000, 400_000), title, adding(STEP));
    push(runMs + random.int(90_000, 400_000), `Revert "${title}"`, (text) => text.replace(STEP, ""));
  });

  scene.access({
    what,
    via: "ssh",
    opens: (world, address) => listsBranches(world, address, user.key, product),
    trail: [
      {
        command: `journalctl -t git-push -t sudo | grep -v -e TTY= -e pam_unix | tail -n 60; git -C ${product.path} log -p -6 -- build.sh`,
        reason: "See who pushed each change to the build, and whether the runner's account has used sudo.",
      },
      {
        command: `journalctl -g 'Accepted' | grep -F ${from}; ssh-keygen -lf ${PUSH_KEYS}`,
        reason: `See which of the push keys was used from ${from}.`,
      },
      ...trail,
    ],
    sign: `for git from ${from}`,
    otherSigns: [{ words: ["git", from] }, { words: ["git-push", from] }],
    free: [rule, PUSH_KEYS, account.name, user.name, author, `${BUILD_LOGS}/`].concat(
      [product, library].flatMap(({ path }) => [path, `${path}/`]),
    ),
    remedies: [
      ...ofLine(PUSH_KEYS, user.comment).remedies.slice(0, 2),
      `grep -o 'ssh-.* ${user.comment}' ${PUSH_KEYS} >> /etc/ssh/revoked; echo 'RevokedKeys /etc/ssh/revoked' > /etc/ssh/sshd_config.d/revoked.conf; systemctl reload ssh`,
    ],
    nearMiss,
  });
}
