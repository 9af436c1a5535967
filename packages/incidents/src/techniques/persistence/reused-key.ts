import { releaseLoginOf } from "../../life/release-login.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";
import { logsIn } from "../../world.js";

export const reusedKey = defineTechnique({
  id: "reused-key",
  stage: "persistence",
  label: "A stolen key of staff's also opens a second account, under another name",
  attack: ["T1078.003", "T1552.004"],
  depth: 1,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const release = releaseLoginOf(host);
    const { account, list, comment } = release;
    const owner = random.pick(
      host.organisation.staff.filter(
        (person) => person !== host.organisation.leave.person && person.name !== intrusion.account.name,
      ),
    );
    const key = owner.keys.laptop;
    const device = `${owner.name}@laptop`;
    // Whoever set up the release tool gave it a copy of their own key.
    host.files.replace(list, release.key.blob, key.blob, host.past.builtMs);
    release.key = key;
    host.case.stolen.add(key.blob);
    // Only staff can give the tool another key.
    host.case.dropDuty(release.duty);
    scene.sessionAs(owner).logIn(intrusion.address, key).close();

    const trail = [
      {
        command: `for list in /home/*/.ssh/authorized_keys; do echo $list; ssh-keygen -lf $list; done; journalctl -g Accepted | grep -F ${intrusion.address}`,
        reason: `See which key was used from ${intrusion.address}, and which accounts list its fingerprint.`,
      },
    ];
    const ownList = `${owner.home}/.ssh/authorized_keys`;
    scene.access({
      what: `${owner.name}'s stolen laptop key`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, owner.name, key),
      trail,
      sign: key.fingerprint,
      accounts: [owner.name],
      free: [ownList],
      ...ofLine(ownList, device),
    });
    scene.access({
      what: `the same key in ${list}, where it is called ${comment}`,
      via: "ssh",
      opens: (world, from) => logsIn(world, from, account.name, key),
      trail,
      sign: `${key.fingerprint} ${comment}`,
      free: [list, account.name],
      ...ofLine(list, comment),
      nearMiss: `passwd -l ${account.name}`,
    });
  },
});
