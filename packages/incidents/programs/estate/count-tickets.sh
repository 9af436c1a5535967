#!/bin/sh
# Counts the support tickets, for the figures that the site reports.
set -ea
# shellcheck source=/dev/null
. "{{settings}}"
count=$(/usr/lib/postgresql/17/bin/psql -XAtwc 'SELECT count(*) FROM tickets')
echo "tickets=$count" >"{{report}}"
