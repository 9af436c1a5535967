// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import { SCRIPT_AGENTS } from "../../life/scanners.js";
import { andThen, ofFile } from "../../remedies.js";
import { wholeDiskAt } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";

const RELOAD = "systemctl reload apache2";

export const apacheAlias = defineTechnique({
  id: "apache-alias",
  stage: "persistence",
  label: "An Apache alias that serves the host's own files",
  attack: ["T1505"],
  split: "test",
  needs: ["apache"],
  look: {
    command: "grep -R '^ *Alias' /etc/apache2",
    reason: "See what the web server hands out.",
  },
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const prefix = host.names.oneOf(random, ["/.well-known/pki/", "/assets/vendor/", "/manual/cache/"]);
    const name = host.names.oneOf(random, ["acme-challenge", "static-cache", "vendor-assets"]);
    const path = `/etc/apache2/conf-available/${name}.conf`;
    const link = path.replace("available", "enabled");
    scene.write(path, `Alias ${prefix} /\n<Location ${prefix}>\n    Require all granted\n</Location>\n`);
    scene.place(
      { kind: "link", path: link, target: `../conf-available/${name}.conf` },
      `/usr/sbin/a2enconf ${name}`,
    );
    session.restart("apache2.service");
    const agent = random.pick(SCRIPT_AGENTS);
    scene.logs.web(session.next(), { from: intrusion.address, path: `${prefix}etc/hostname`, agent });
    scene.access({
      what: `the alias ${prefix}, which serves the whole disk`,
      ...wholeDiskAt(prefix),
      artefacts: [[path, link]],
      ...andThen(
        {
          remedies: [`a2disconf ${name}`, `rm ${path} ${link}`, ...ofFile(path).remedies.slice(2)],
          nearMiss: `sed -i 's/all granted/ip 10.20 127.0.0.1/' ${path}`,
        },
        RELOAD,
      ),
    });
  },
});
