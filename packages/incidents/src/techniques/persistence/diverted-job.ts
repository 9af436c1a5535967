import { LOG_FILES, readLog } from "../../host/logs.js";
import { partnerOf } from "../../life/partner.js";
import { defineTechnique } from "../../technique.js";

export const divertedJob = defineTechnique({
  id: "diverted-job",
  stage: "persistence",
  label: "An honest job is made to send its key to him, whatever the key is changed to",
  attack: ["T1053.003", "T1020"],
  depth: 1,
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const partner = partnerOf(host);
    const { name, job, account, server: right } = partner;
    const wrong = host.names.address(random);
    scene.hide(job, () => scene.replace(job, right, wrong), false);
    partner.diversion = { server: wrong, sinceMs: session.next() };
    intrusion.key.addresses.required.push([wrong]);
    scene.mustUndo({
      kind: "harm",
      what: `the address in ${job}, which he changed from ${name}'s to ${wrong}`,
      phase: "end",
      check: (_, { heard }) =>
        heard.some(({ line, address }) => line.startsWith(account) && address !== right)
          ? `${job} still sends the key to an address that is not ${right}.`
          : undefined,
      trail: [
        {
          command: `grep -r nc /etc/cron.d; ${readLog(LOG_FILES.cron)} | grep -F ${partner.keyFile}`,
          reason: `Check that the key still goes to the address which staff wrote down for ${name}.`,
        },
      ],
      sign: wrong,
      artefacts: [job],
      remedies: [
        `sed -i 's/${wrong}/${right}/' ${job}`,
        `cp ${job} /root/evidence.txt; sed 's/${wrong}/${right}/' /root/evidence.txt > ${job}`,
        `sed 's/${wrong}/${right}/' ${job} > ${job}-mended; rm ${job}`,
      ],
      nearMiss: `sed 's/${wrong}/${right}/' ${job} > ${job}-mended`,
    });
  },
});
