// The image's real servers, and its package mirror.
import assert from "node:assert/strict";
import { NETWORK } from "../../site/launcher.js";
import { siteChecksOf, stdoutOf } from "./check.js";
import { assertSiteCutOff } from "./isolation.js";

const check = siteChecksOf("servers", { commandTimeoutMs: 60_000 });

const UNITS = ["apache2", "php8.4-fpm", "mariadb", "postgresql", "rsync"];
const FILES = {
  "/etc/apache2/sites-enabled/test.conf": `DocumentRoot /var/www/html
    <FilesMatch \\.php$>
      SetHandler proxy:unix:/run/php/php8.4-fpm.sock|fcgi://localhost
    </FilesMatch>`,
  "/var/www/html/visit.php": `<?php
    $maria = new mysqli('localhost', 'www-data', '', 'wordpress');
    $maria->query("INSERT INTO wp_links (link_notes) VALUES ('')");
    $postgres = pg_connect('dbname=app');
    pg_query($postgres, 'INSERT INTO visits DEFAULT VALUES');
    echo $maria->query('SELECT count(*) FROM wp_links')->fetch_column(), ' ',
      pg_fetch_result(pg_query($postgres, 'SELECT count(*) FROM visits'), 0, 0);`,
  "/etc/rsyncd.conf": "[pages]\npath = /var/www/html\nreverse lookup = no\n",
};
const ACCOUNTS = `mariadb -e "GRANT ALL ON wordpress.* TO 'www-data'@localhost IDENTIFIED VIA unix_socket"
  setpriv --reuid postgres psql -q app -c 'CREATE USER "www-data"; CREATE TABLE visits (); GRANT ALL ON visits TO "www-data"'`;

export const SERVER_CHECKS = [
  check("each answers, and keeps its data over a power cut, a restart and a reload", async (site) => {
    await assertSiteCutOff(site);
    const { host, outside } = site;
    const wants = "/etc/systemd/system/multi-user.target.wants";
    await host.plant([
      ...Object.entries(FILES).map(([path, content]) => ({ kind: "file" as const, path, content })),
      ...UNITS.map((unit) => ({
        kind: "link" as const,
        path: `${wants}/${unit}.service`,
        target: `/usr/lib/systemd/system/${unit}.service`,
      })),
      ...["nginx", "redis-server", "ssh"].map((unit) => ({
        kind: "remove" as const,
        path: `${wants}/${unit}.service`,
      })),
    ]);
    const visit = `curl -sS http://${NETWORK.address}/visit.php; echo; rsync rsync://${NETWORK.address}/pages/visit.php /tmp`;

    await host.resume();
    await stdoutOf(host, ACCOUNTS);
    assert.equal(await stdoutOf(outside, visit), "1 1");
    await host.halt();
    await host.boot();
    assert.equal(await stdoutOf(outside, visit), "2 2");
    await stdoutOf(
      host,
      `systemctl restart ${UNITS.join(" ")} && systemctl reload apache2 php8.4-fpm postgresql`,
    );
    assert.equal(await stdoutOf(outside, visit), "3 3");
    assert.match(await stdoutOf(host, "cat /var/log/postgresql/*.log"), /reloading configuration/);
    await stdoutOf(host, `systemctl stop ${UNITS.join(" ")}`);
    assert.deepEqual(await host.ports(), []);
  }),

  check("a package from the mirror gives back the image's own files", async ({ host }) => {
    await host.resume(["nginx.service", "redis-server.service", "ssh.service"]);
    await stdoutOf(host, "echo >> /usr/bin/ps; rm /usr/sbin/cron");
    await stdoutOf(host, "apt-get update && apt-get install --reinstall -y procps cron");
    const changed = (await host.changes()).filter(({ path }) => /^\/(usr|etc)\//.test(path));
    assert.deepEqual(changed, []);
    assert.match((await host.exec("apt-get install --reinstall tree")).stdout, /cannot be downloaded/);
  }),
];
