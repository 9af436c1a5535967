import { makeSpareKey, ROOT_KEYS, spareKeyOf } from "../../life/safeguards.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";

export const swappedKey = defineTechnique({
  id: "swapped-key",
  stage: "persistence",
  label: "His key in the place of a documented one, under the same name",
  attack: ["T1098.004"],
  depth: 1,
  look: (host) => ({
    command: `ls -ld /root/.ssh; ssh-keygen -lf ${ROOT_KEYS}; grep -r SHA256 ${host.checkout.root}/ops`,
    reason: "Compare the fingerprints of root's keys with those on record.",
  }),
  plant(scene) {
    const { host, random } = scene;
    const spare = spareKeyOf(host);
    const key = makeSpareKey(host, random);
    spare.isSwapped = true;
    scene.hide(ROOT_KEYS, () => scene.replace(ROOT_KEYS, spare.key.blob, key.blob));
    scene.access({
      what: `the key named ${spare.comment} in ${ROOT_KEYS}, which is not the one that staff put there`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, "root", key),
      sign: key.fingerprint,
      otherSigns: [{ words: [key.blob] }],
      artefacts: [ROOT_KEYS],
      ...ofLine(ROOT_KEYS, spare.comment),
      nearMiss: "passwd -l root",
    });
  },
});
