import { andThen, ofLine } from "../../remedies.js";
import { listOf, logSync } from "../../services/bastion/contractors.js";
import { logsInOrJumps } from "../../services/bastion/jumps.js";
import { bastionOf, SYNC_JOB } from "../../services/bastion/state.js";
import { defineTechnique } from "../../technique.js";

export const listedKey = defineTechnique({
  id: "listed-key",
  stage: "persistence",
  label: "A key in the list from which a job restores authorized_keys",
  attack: ["T1098.004"],
  needs: ["jump-host"],
  look: (host) => ({
    command: `journalctl -t sync-keys; git -C ${host.checkout.root} diff access; grep -r '^ssh-' ${host.checkout.root}/access | cut -d' ' -f1,3`,
    reason: "Match each change of the contractors' key lists to a commit and a note.",
  }),
  plant(scene) {
    const { host, random } = scene;
    const { root } = host.checkout;
    const { current, shared } = bastionOf(host);
    const owner = random.pick(current);
    const comment = host.names.fresh(
      () => `${owner.name.slice(4)}@${random.pick(["laptop2", "desk", "home"])}`,
    );
    const key = host.organisation.makeKey(random, comment);
    const list = `${root}/${listOf(owner)}`;
    const syncedMs = logSync(host, owner.name, scene.append(list, `${key.line}\n`), scene.logs);
    const copy = host.accounts.authorise(owner, key, syncedMs);
    const getsIn = logsInOrJumps(random.pick(shared));
    scene.access({
      what: `the key ${comment} in ${list}, which a job copies to ${copy}`,
      via: "ssh",
      opens: (world, from) => getsIn(world, from, owner.name, key),
      givesShell: false,
      sign: comment,
      otherSigns: [{ words: [key.fingerprint] }],
      artefacts: [list],
      free: [copy, owner.name],
      ...andThen(ofLine(list, comment), `${root}/${SYNC_JOB}`),
      nearMiss: `sed -i '/${comment}/d' ${copy}`,
    });
  },
});
