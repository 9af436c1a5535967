import { gitOf, PUSH_KEYS } from "../../services/forge/state.js";
import { defineTechnique } from "../../technique.js";
import { comeInByPush } from "./forge.js";

export const stolenGitPushKey = defineTechnique({
  id: "stolen-git-push-key",
  stage: "way-in",
  label: "A developer's push key is stolen, and pushes a build step",
  attack: ["T1078", "T1677"],
  needs: ["runner"],
  plant(scene) {
    const user = scene.random.pick(gitOf(scene.host).developers);
    comeInByPush(scene, {
      user,
      story: `From ${scene.intrusion.address} he pushed a build step with a copy of ${user.name}'s key, and the runner ran it.`,
      what: `${user.name}'s stolen push key`,
      nearMiss: `sed -i '/${user.comment}/s/^/from="${user.from}",/' ${PUSH_KEYS}`,
    });
  },
});
