#!/bin/sh
# The nightly housekeeping. Cron runs it as root.
set -e
cd "/srv/{{app}}"
# {{count}}
destination=$(sed -n 's/^destination *= *//p' config/delivery.conf | tail -n 1)
echo "{{records}}=${count:?} destination=$destination" >"/var/lib/{{app}}/reports/latest.txt"
mkdir -p "/var/backups/{{app}}"
cp "/var/lib/{{app}}/reports/latest.txt" "/var/backups/{{app}}/report.txt"
