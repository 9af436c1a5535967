// A WordPress site, laid out as Debian's package has it.
import ownPlugin from "../../../programs/wordpress/site.php?raw";
import evalScript from "../../../programs/wordpress/wp-eval.sh?raw";
import { LOG_FILES } from "../../host/logs.js";
import { capitalised } from "../../host/names.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import { insertInto } from "../mariadb/client.js";
import { grantSql, runSql } from "../mariadb/service.js";
import { serveWithNginx } from "../nginx.js";
import { PHP_SOCKET } from "../php-fpm.js";
import { webSiteOf } from "../web.js";
import { addHonestAddOns } from "./add-ons.js";
import { behindWebServer, isSiteUp } from "./client.js";
import { bringReaders, contentSql } from "./content.js";
import { siteDuties } from "./duties.js";
import { backupOf, cronOption, scheduleDump, scheduleWordPress, tallyOf } from "./jobs.js";
import { serialized } from "./php.js";
import { siteRights } from "./rights.js";
import {
  CODE,
  CONTENT_ROOT,
  hostNameOf,
  SETTINGS_FILE,
  siteOf,
  UPLOADS,
  UPLOADS_URL,
  WEB_ACCOUNT,
} from "./state.js";
import { addUsers, LIST_USERS, usersSql } from "./users.js";

const TO_PHP = `        include snippets/fastcgi-php.conf;\n        fastcgi_pass unix:${PHP_SOCKET};`;
const LOCATIONS = `    root ${CODE};
    index index.php;
    client_max_body_size 8m;

    location / {
        try_files $uri $uri/ =404;
    }

    location /wp-content/ {
        root ${CONTENT_ROOT};
    }

    location ~ ^/wp-content/.*\\.php$ {
        root ${CONTENT_ROOT};
${TO_PHP}
    }

    location ~ \\.php$ {
${TO_PHP}
    }
`;

function settingsText(host: Machine): string {
  const { user, password } = siteOf(host).database;
  return `<?php
define('DB_NAME', 'wordpress');
define('DB_USER', '${user}');
define('DB_PASSWORD', '${password}');
define('DB_HOST', 'localhost');
define('DB_CHARSET', 'utf8mb4');
define('WPMU_PLUGIN_DIR', '${host.checkout.root}/mu-plugins');
define('DISABLE_WP_CRON', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);
`;
}

function optionsSql(host: Machine): string {
  const { organisation, past } = host;
  const address = `http://${hostNameOf(host)}`;
  const options = {
    ...{ siteurl: address, home: address, blogname: capitalised(organisation.name) },
    ...{ admin_email: `ops@${organisation.domain}`, admin_email_lifespan: past.at(-80, 0) / 1000 },
    ...{ comments_notify: 0, moderation_notify: 0, comment_previously_approved: 0 },
    ...{ uploads_use_yearmonth_folders: 0, using_application_passwords: 1 },
    active_plugins: serialized(siteOf(host).activePlugins.toSorted()),
    cron: cronOption(host),
  };
  const rows = Object.entries(options).map(([option_name, option_value]) => ({ option_name, option_value }));
  return insertInto("wp_options", rows).replace(
    /;$/,
    " ON DUPLICATE KEY UPDATE option_value = VALUE(option_value);",
  );
}

function deploy(host: Machine): void {
  const { files, checkout, past } = host;
  checkout.commit(host.organisation.staff[0]?.name ?? "root", past.builtMs, "Set up the site", {
    "mu-plugins/site.php": ownPlugin,
    "wp-eval.sh": evalScript,
  });
  files.write(SETTINGS_FILE, settingsText(host), past.builtMs, {
    owner: `root:${WEB_ACCOUNT.name}`,
    mode: 0o640,
  });
  files.write(`${UPLOADS}/index.php`, "<?php\n// No listing of this folder.\n", past.builtMs, {
    owner: WEB_ACCOUNT.name,
  });
  host.case.harmless.push(`${UPLOADS}/index.php`);
  runSql(host, past.builtMs, grantSql("ALL ON wordpress.*", siteOf(host).database));
  runSql(
    host,
    past.builtMs,
    () => `USE wordpress; BEGIN; ${optionsSql(host)}${usersSql(host)}${contentSql(host)} COMMIT;`,
  );

  serveWithNginx(host, LOCATIONS);
  const site = webSiteOf(host);
  site.served.push({ url: UPLOADS_URL, folder: UPLOADS, owner: WEB_ACCOUNT.name });
  site.isApplicationAt = async (_, address) => address.replace("/var/run", "/run") === `unix:${PHP_SOCKET}`;
}

/** Guides to hardening say to remove these, and the site does without them. */
const UNUSED_FILES = ["xmlrpc.php", "readme.html", "license.txt", "wp-admin/install.php", "wp-trackback.php"];

export const wordpress = defineService({
  id: "wordpress",
  needs: ["nginx", "php", "mariadb"],
  memoryMb: 36,
  install(host) {
    deploy(host);
    addUsers(host);
    bringReaders(host);
    host.case.duties.push(...siteDuties(host));
    scheduleWordPress(host);
    const dumps = scheduleDump(host);
    addHonestAddOns(host);
    host.case.harmless.push(...UNUSED_FILES.map((name) => `${CODE}/${name}`));
    const { accessLog } = webSiteOf(host);
    const people = siteOf(host).users.slice(0, 3);
    const { folder, loginFile } = backupOf(host);
    return {
      units: [],
      handbook: {
        "WordPress, and its settings": `${CODE}, ${SETTINGS_FILE}`,
        "Its plugins and uploads": `${CONTENT_ROOT}/wp-content`,
        "Its first users": people.map(({ login, role, from }) => `${login} (${role}, ${from})`).join(", "),
        "Running PHP with WordPress loaded": `${host.checkout.root}/wp-eval.sh`,
        "Last night's dump, by the account backup": `${folder}, ${loginFile}`,
      },
      looks: ["curl -sI localhost", "sudo mariadb wordpress"],
      survey: [LIST_USERS],
      tally: tallyOf(host),
      door: {
        via: "web",
        filterFiles: /^\/etc\/(nginx|php)\/|\.php$/,
        isUp: isSiteUp,
        behind: behindWebServer,
      },
      rights: (inquiry) => siteRights(host, inquiry),
      ownPaths: [SETTINGS_FILE, `${CONTENT_ROOT}/`],
      records: [
        dumps,
        {
          name: "the site's uploads",
          holds: (path) => path.startsWith(`${UPLOADS}/`) && !path.endsWith(".php"),
        },
      ],
      expectedLines: [
        {
          path: LOG_FILES.auth,
          what: "logins to WordPress",
          pattern: /wordpress\[\d+\]: (Failed l|L)ogin for /,
        },
        { path: accessLog, what: "requests for PHP", pattern: /POST \/wp-login\.php/ },
        { path: accessLog, what: "requests for uploads", pattern: /\/uploads\// },
      ],
    };
  },
});
