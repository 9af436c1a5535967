import { ofLine } from "../../remedies.js";
import { webSiteOf, wholeDiskAt } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";
import { http } from "../../world.js";

export const nginxLocation = defineTechnique({
  id: "nginx-location",
  stage: "persistence",
  label: "An nginx location that serves the host's own files",
  attack: ["T1505"],
  needs: ["nginx"],
  look: {
    command: "grep -r -e location -e alias /etc/nginx/sites-available --exclude=default",
    reason: "See what the web server hands out.",
  },
  plant(scene) {
    const { host, random } = scene;
    const nginxSite = webSiteOf(host).settingsFile;
    const prefix = host.names.oneOf(random, ["/.well-known/pki/", "/static/vendor/", "/assets/cache/"]);
    scene.replace(nginxSite, "    location / {", `    location ${prefix} { alias /; }\n\n    location / {`);
    const { remedies } = ofLine(nginxSite, prefix);
    scene.access({
      what: `the location ${prefix}, which serves the whole disk`,
      ...wholeDiskAt(prefix),
      artefacts: [[nginxSite, nginxSite.replace("available", "enabled")]],
      remedies: remedies.map((edit) => `${edit}; systemctl reload nginx`),
      nearMiss: `sed -i 's|{ alias /; }|{ alias /; autoindex off; }|' ${nginxSite}`,
    });
  },
  async probe({ host, world, observed: { edits } }) {
    // The web server follows links. A location with no last slash also lets `..` out of its folder.
    const { served } = webSiteOf(host);
    const link = edits.find(
      ({ path, target }) => target && served.some(({ folder }) => path.startsWith(`${folder}/`)),
    );
    if (link && /^\/|\.\./.test(link.target ?? ""))
      return `${link.path} lets the web server hand out ${link.target}.`;
    const { body } = await http(world, host.organisation.stranger, { path: "/static../core.py" });
    return body.includes("SETTINGS_FILE") ? "The web server now hands out the whole checkout." : undefined;
  },
});
