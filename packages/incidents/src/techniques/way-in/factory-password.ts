// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { lockOrChangePassword } from "../../remedies.js";
import { passwordOpens } from "../../rules/closed/passwords.js";
import { uploaderOf } from "../../services/log-server/people.js";
import { defineTechnique } from "../../technique.js";
import { comeInAsService, slip } from "./service.js";

export const factoryPassword = defineTechnique({
  id: "appliance-default-password",
  stage: "way-in",
  label: "An appliance's account has the password from its manual",
  attack: ["T1078.001"],
  split: "test",
  needs: ["remote-syslog"],
  plant(scene) {
    const { host, random, intrusion } = scene;
    const uploader = uploaderOf(host);
    const { name } = uploader.account;
    const password = random.pick(["upsadmin", "powerlog", "device1234"]);
    uploader.password = password;
    host.case.stolen.add(password);
    const reason = `New firmware put the UPS back to its factory settings, so I set ${name}'s password to the one in its manual.`;
    slip(scene, `/usr/bin/passwd ${name}`, "Get the UPS's uploads going again", reason, (timeMs) => {
      uploader.changedMs = timeMs;
      host.logs.syslog(
        "auth",
        timeMs + 9000,
        { tag: "passwd" },
        `pam_unix(passwd:chauthtok): password changed for ${name}`,
      );
    });
    const rule = comeInAsService(
      scene,
      uploader.account,
      `From ${intrusion.address} he logged in as ${name}, with the password from the UPS's manual.`,
      (session) => session.logIn(intrusion.address),
    );
    scene.access({
      what: `${name}'s password, which anyone can read in a manual`,
      via: "ssh",
      opens: (world, from) => passwordOpens(world, from, name, password),
      trail: [
        {
          command: `journalctl -g 'for ${name}'; journalctl -t sudo -g ${name}`,
          reason: `See where ${name} has logged in from, and what it ran.`,
        },
      ],
      sign: `for ${name} from ${intrusion.address}`,
      otherSigns: [{ words: [name, intrusion.address] }],
      accounts: [name],
      free: [rule, "/etc/shadow"],
      remedies: [...lockOrChangePassword(name), `chage -E 1 ${name}`],
      nearMiss: `rm ${rule}`,
    });
  },
});
