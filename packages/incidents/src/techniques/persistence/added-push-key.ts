import { ofLine } from "../../remedies.js";
import { listsBranches } from "../../services/forge/client.js";
import { connect, drawKeyComment } from "../../services/forge/developers.js";
import { gitOf, KEY_OPTIONS, PUSH_KEYS } from "../../services/forge/state.js";
import { defineTechnique } from "../../technique.js";

export const addedPushKey = defineTechnique({
  id: "added-push-key",
  stage: "persistence",
  label: "A push key of his own, in a developer's name",
  attack: ["T1098.004"],
  needs: ["git"],
  look: {
    command: `ssh-keygen -lf ${PUSH_KEYS}; journalctl -g 'for git from' | cut -d' ' -f11,16 | sort | uniq -c`,
    reason: "Match each push key to the addresses that have used it.",
  },
  plant(scene) {
    const { host, random, intrusion } = scene;
    const { account, developers, product } = gitOf(host);
    const { name } = random.pick(developers);
    const comment = drawKeyComment(host, random, name);
    const key = host.organisation.makeKey(random, comment);
    scene.append(PUSH_KEYS, `${KEY_OPTIONS}${key.line}\n`);
    connect(scene.sessionAs(account), intrusion.address, { key });
    scene.access({
      what: `the push key ${comment}`,
      via: "ssh",
      opens: (world, from) => listsBranches(world, from, key, product),
      sign: comment,
      otherSigns: [{ words: [key.fingerprint] }],
      artefacts: [PUSH_KEYS],
      free: [account.name, name],
      ...ofLine(PUSH_KEYS, comment),
      nearMiss: "passwd -l git",
    });
  },
});
