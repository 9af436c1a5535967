import { logGuesses } from "../../life/scanners.js";
import { defineTechnique } from "../../technique.js";

const USERS = ["root", "admin", "ubuntu", "test", "oracle", "deploy"];
const FLOOD_MS = 120_000;

export const logNoise = defineTechnique({
  id: "log-noise",
  stage: "concealment",
  label: "Failed logins from other addresses flood the logs around his arrival",
  attack: ["T1110.003"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const addresses = Array.from({ length: 3 }, () => host.names.address(random));
    for (const from of addresses) {
      const users = Array.from({ length: random.int(40, 70) }, () => random.pick(USERS));
      // He wants these lines seen, so they stay when he wipes his own.
      logGuesses(
        { host, random, logs: host.logs },
        from,
        intrusion.firstVisitMs - random.int(0, FLOOD_MS),
        users,
      );
    }
    // Nothing tells them from any other scanner's.
    intrusion.key.addresses.free.push(...addresses);
    intrusion.tell(scene, `He buried his arrival under failed logins from ${addresses.join(", ")}.`);
  },
});
