#!/bin/sh
# Dumps the site's database. Cron runs it as root.
set -e
umask 077
dump="{{folder}}/wordpress-$(date +%Y%m%d-%H%M%S).sql"
mariadb-dump --defaults-extra-file="{{login}}" --single-transaction --skip-dump-date wordpress >"$dump"
gzip -f "$dump"
echo "$dump.gz" >"{{latest}}"
