#!/bin/sh
# The help page says how many tickets we have dealt with.
set -ea
# shellcheck source=/dev/null
. {{settings}}
count=$(/usr/lib/postgresql/17/bin/psql -XAtwc 'SELECT count(*) FROM tickets')
echo "tickets=$count" >{{report}}
