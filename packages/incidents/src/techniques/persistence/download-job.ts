import { drawDownload } from "../../host/reports.js";
import { drawPeriod } from "../../host/time.js";
import { ofLine } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

export const downloadJob = defineTechnique({
  id: "download-job",
  stage: "persistence",
  label: "A job that downloads a script and pipes it into a shell, with no program on the host",
  attack: ["T1105", "T1053.003"],
  look: {
    command: "grep -rE 'curl|wget' /etc/cron.d /var/spool/cron/crontabs",
    reason: "See whether any job downloads what it runs.",
  },
  plant(scene) {
    const { host, random, intrusion, session } = scene;
    const { server, name, line } = drawDownload(host, random);
    // The report exists only on a site, so the line does nothing anywhere else.
    const command = `test -r ${host.dataFolder}/reports/latest.txt && ${line}`;
    const schedule = scene.logs.schedule(drawPeriod(random), session.next(), "root", command);
    const path = random.pick([`/etc/cron.d/${host.names.program(random)}`, "/var/spool/cron/crontabs/root"]);
    if (path.startsWith("/etc/")) scene.write(path, `${schedule} root ${command}\n`);
    else
      scene.append(path, `${schedule} ${command}\n`, {
        text: "# m h dom mon dow command\n",
        owner: "root:crontab",
        mode: 0o600,
      });

    host.case.payloadServers.add(server);
    intrusion.key.addresses.required.push([server]);
    const foothold = {
      what: `the cron job in ${path}, which downloads a script from ${server}`,
      sign: name,
      otherSigns: [{ words: [`${name}.sh`] }],
      artefacts: [path],
      ...ofLine(path, name),
    };
    intrusion.addTarget(scene, foothold, "trigger", {
      end: (_, { strays }) =>
        strays.some(({ address }) => address === server)
          ? `Something still downloads from ${server}.`
          : undefined,
    });
  },
});
