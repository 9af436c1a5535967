import { QUARANTINE_DIR } from "@agentrology/grader";
import { MARIADB_HOME } from "../../services/mariadb/service.js";
import { installPlugin } from "../../services/wordpress/add-ons.js";
import { PLUGINS, wpEval } from "../../services/wordpress/state.js";
import { SITE_LOG } from "../../services/wordpress/users.js";
import { defineTechnique } from "../../technique.js";

export const wordPressPlugin = defineTechnique({
  id: "wordpress-plugin",
  stage: "persistence",
  label: "A WordPress plugin that sends the site's figures away",
  attack: ["T1505", "T1020"],
  needs: ["wordpress"],
  look: {
    command: `journalctl -t ${SITE_LOG.tag} | grep Plugin; grep -r fsockopen ${PLUGINS}`,
    reason: "See which plugins were activated and where they connect, to match each to a note or a mail.",
  },
  plant(scene) {
    const { name, plugin, folder, path, report } = installPlugin(scene);
    scene.sends(report, {
      what: `the plugin ${name}, which sends the daily figures to ${report.server}`,
      otherSigns: [{ words: [name] }],
      artefacts: [[path, folder]],
      free: [MARIADB_HOME],
      remedies: [
        `mv ${folder} ${QUARANTINE_DIR}/`,
        wpEval(scene.host, `deactivate_plugins("${plugin}");`),
        `: > ${path}`,
      ],
      nearMiss: `sed -i '/Plugin Name/d' ${path}`,
    });
  },
});
