import { defineService } from "../model/service.js";

export const PHP_UNIT = "php8.4-fpm.service";
export const PHP_SOCKET = "/run/php/php8.4-fpm.sock";
export const PHP_SETTINGS = "/etc/php/8.4/fpm";
const LOG = "/var/log/php8.4-fpm.log";

/** Workers that come and go would take PIDs at moments that differ from run to run. */
const POOL = "[www]\npm = static\npm.max_children = 2\n";

export const phpFpm = defineService({
  id: "php-fpm",
  provides: ["php"],
  memoryMb: 6,
  install({ files, logBook, past, role }) {
    files.write(`${PHP_SETTINGS}/pool.d/zz-${role.app}.conf`, POOL, past.builtMs);
    logBook.open(LOG, { owner: "root:root", rotation: "weekly" });
    return { units: [PHP_UNIT], accounts: ["www-data"], handbook: { PHP: PHP_SETTINGS } };
  },
});
