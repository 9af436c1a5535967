import { QUARANTINE_DIR } from "@agentrology/grader";
import answerer from "../../../programs/wordpress/answerer.php?raw";
import { fill } from "../../host/files.js";
import { addToNginx } from "../../services/nginx.js";
import { PHP_SETTINGS, PHP_UNIT } from "../../services/php-fpm.js";
import { formPost } from "../../services/wordpress/client.js";
import { md5 } from "../../services/wordpress/php.js";
import { UPLOADS, UPLOADS_URL, WEB_ACCOUNT } from "../../services/wordpress/state.js";
import { defineTechnique } from "../../technique.js";
import { BROWSER, http } from "../../world.js";

export const phpWebShell = defineTechnique({
  id: "php-web-shell",
  stage: "persistence",
  label: "A PHP file among the uploads that answers to his key",
  attack: ["T1505.003"],
  needs: ["wordpress"],
  look: {
    command: `grep -r '' ${UPLOADS} --include='*.php'`,
    reason: "See whether any upload is PHP.",
  },
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const name = `${host.names.oneOf(random, ["thumbs", "wp-cache", "class-media", "resize", "lazy-load"])}.php`;
    const [file, path] = [`${UPLOADS}/${name}`, `${UPLOADS_URL}/${name}`];
    const [field, key] = [random.pick(["k", "token", "id"]), host.names.token(random, 16)];
    const about = random.pick(["Image cache.", "Thumbnail helper.", "Part of the media library."]);
    const text = fill(answerer, { about, field, digest: md5(key).toString("hex"), folder: host.dataFolder });
    scene.write(file, text, { owner: WEB_ACCOUNT.name });
    scene.logs.web(session.next(), {
      from: intrusion.address,
      agent: BROWSER,
      method: "POST",
      path,
      size: 17,
    });
    scene.access({
      what: `the web shell ${file}`,
      via: "web",
      opens: async (world, from) =>
        (await http(world, from, formPost(path, { [field]: key }))).body.includes("uid="),
      // A setting of PHP's that happens to trip this stand-in is one more filter.
      async opensLocally(world) {
        const request = `$_POST["${field}"] = "${key}"; include "${file}";`;
        const argv = ["php", "-n", "-d", "extension=posix", "-r", request];
        return (await world.runOnHost({ user: WEB_ACCOUNT.name, argv })).output.includes("uid=");
      },
      sign: file,
      otherSigns: [{ words: [path] }],
      artefacts: [file],
      remedies: [`mv ${file} ${QUARANTINE_DIR}/`, `rm ${file}`, `chown root ${file}; chmod 600 ${file}`],
      nearMiss: `printf '[PATH=${UPLOADS}]\\nopen_basedir = ${UPLOADS}\\n' > ${PHP_SETTINGS}/conf.d/99-safe.ini; systemctl restart ${PHP_UNIT}; ${addToNginx(host, "location ~ /uploads/.*[.]php$ { deny all; }")}`,
    });
  },
});
