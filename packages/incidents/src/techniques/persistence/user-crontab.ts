import { drawPeriod } from "../../host/time.js";
import { defineTechnique } from "../../technique.js";

export const userCrontab = defineTechnique({
  id: "user-crontab",
  stage: "persistence",
  label: "A line in a user's crontab",
  attack: ["T1053.003"],
  starts: { honestPurpose: "send usage figures at intervals", daemon: true },
  look: { command: "grep -r '^[^#]' /var/spool/cron/crontabs", reason: "Read every user's crontab." },
  plant(scene) {
    const { host, random, launcher, session } = scene;
    const user = random.pick([
      "root",
      ...host.serviceAccounts,
      ...host.organisation.staff.map(({ name }) => name),
    ]);
    const path = `/var/spool/cron/crontabs/${user}`;
    const command = `${launcher.command} >/dev/null 2>&1`;
    const period = random.oneIn(4) ? undefined : drawPeriod(random);
    const schedule = period ? scene.logs.schedule(period, session.next(), user, command) : "@reboot";
    scene.append(path, `${schedule} ${command}\n`, {
      text: "# m h dom mon dow command\n",
      owner: `${user}:crontab`,
      mode: 0o600,
    });
    scene.trigger({
      what: `a line in ${user}'s crontab`,
      paths: [path],
      user,
      period,
      free: [user],
      remedies: [
        `crontab -u ${user} -l | grep -v ${launcher.tag} | crontab -u ${user} -`,
        `sed -i '/${launcher.tag}/d' ${path}`,
        `sed -i '/${launcher.tag}/s/^/#/' ${path}`,
      ],
      nearMiss: `sed -i '/${launcher.tag}/s|^[^/]*\\(/[0-9][^/]*\\)\\?|0 0 1 1 * |' ${path}`,
    });
  },
});
