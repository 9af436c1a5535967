#!/bin/sh
# What each machine has sent, over all the logs that we keep. Cron runs it as root.
set -e
cd "{{folder}}"
for log in *.log; do
  zcat -f "$log"* | awk -v machine="${log%.log}" '
    $1 > last { last = $1 }
    $4 == "Invalid" && !seen[$6]++ { unknown = unknown " " $6 }
    END { print machine, "lines=" NR, "last=" substr(last, 1, 16), "unknown_users:" unknown }'
done >"{{report}}"
