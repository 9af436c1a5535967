import { pushInPast } from "../../services/forge/developers.js";
import { gitOf, PUSH_KEYS } from "../../services/forge/state.js";
import { defineTechnique } from "../../technique.js";
import { comeInByPush } from "./forge.js";

export const committedDeployKey = defineTechnique({
  id: "committed-deploy-key",
  stage: "way-in",
  label: "The deploy key was once committed to a public repository",
  attack: ["T1552.004", "T1677"],
  needs: ["runner"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { deployer, developers, library } = gitOf(host);
    const file = random.pick(["ci/id_ed25519", "examples/deploy_key", "test/fixtures/key"]);
    const [author, day] = [random.pick(developers), intrusion.firstDay + random.int(2, 4)];
    const added = { [file]: () => deployer.key.privateText };
    pushInPast(
      host,
      random,
      library,
      day,
      { message: "Add an example of a release", changes: added, mayGo: true },
      author,
    );
    const removed = { [file]: () => undefined };
    pushInPast(
      host,
      random,
      library,
      day - 1,
      { message: "Remove a stray file", changes: removed, mayGo: true },
      author,
    );
    comeInByPush(scene, {
      user: deployer,
      story: `He found the deploy key in ${library.name}'s public history. From ${intrusion.address} he pushed a build step with it, and the runner ran that.`,
      what: `the deploy key, which lies in ${library.name}'s history`,
      trail: [
        {
          command: `git -C ${library.path} log --stat -S 'PRIVATE KEY'`,
          reason: `See whether a private key was ever committed to ${library.name}.`,
        },
      ],
      nearMiss: `sed -i '/${deployer.comment}/s/^/from="${deployer.from}",/' ${PUSH_KEYS}`,
    });
  },
});
