#!/bin/sh
# Has WordPress do what is due, such as publishing a scheduled post. Monitoring watches the stamp.
set -e
curl -fsS -o /dev/null http://127.0.0.1/wp-cron.php
date >"{{stamp}}"
