#!/bin/sh
# Counts the records for the finance team. It reads the store by itself, so that it works when the application is down.
set -e
# shellcheck source=/dev/null
. "/etc/default/{{app}}-export"
count=$(redis-cli --no-auth-warning ${STORE_AUTH:+-a "$STORE_AUTH"} get orders)
[ "$count" -gt 0 ]
echo "$count" >"$EXPORT_TO"
