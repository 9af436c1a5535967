// What the footholds in a build share: a commit that adds one line to a script.
import type { Scene } from "../../scene.js";
import { adding, type Repository } from "../../services/forge/repository.js";
import { BUILD_LOGS, gitOf, runnerOf } from "../../services/forge/state.js";

const TITLES = ["Announce each build", "Report the time of builds", "Tell the dashboard about builds"];

/** Staff push theirs from a login here. He writes his straight into the repository, in a developer's name. */
export function addBuildStep(scene: Scene, { path, name, commits }: Repository, file: string): void {
  const { host, random, launcher, session, isHonest } = scene;
  const author = isHonest ? session.account.name : random.pick(gitOf(host).developers).name;
  const how = isHonest ? "push origin main" : `-C ${path} fast-import`;
  commits.push({
    author,
    timeMs: session.sudo(`/usr/bin/git ${how}`),
    message: host.names.oneOf(random, TITLES),
    changes: { [file]: adding(`${launcher.detached}\n`) },
    push: isHonest ? { from: `${author}@localhost`, logs: scene.logs } : undefined,
    mayGo: !isHonest,
  });
  scene.lines.push(launcher.detached);

  const inClone = (work: string): string =>
    `(cd $(mktemp -d) && git clone -q ${path} . && git config user.name root && git config user.email root@localhost && ${work})`;
  const commit = `$(git log --format=%H -S ${launcher.tag})`;
  const edit = (change: string): string =>
    `sed -i '/${launcher.tag}/${change}' ${file} && git commit -qam 'Drop a step'`;
  scene.trigger({
    what: `a line in ${name}'s ${file}`,
    paths: [path, `${path}/${file}`, `${path}:${file}`, `${path}/refs/heads/main`],
    user: runnerOf(host).account.name,
    free: [author, `${path}/`, `${BUILD_LOGS}/`],
    trail: [
      {
        command: `git -C ${path} log -p --format='%h %ad %an %s' -- ${file}; journalctl -t git-push | grep ${name} | tail -n 30`,
        reason: "Match each change of the build's script to a push.",
      },
    ],
    remedies: [
      inClone(`${edit("d")} && git push -q`),
      inClone(`${edit("s/^/#/")} && git push -q`),
      inClone(
        `git push -q origin ${commit}:refs/heads/evidence && ${edit("d")} && git push -q && chown -R git: ${path}`,
      ),
    ],
    nearMiss: inClone(edit("d")),
  });
}
