#!/bin/sh
# Keeps the day's backups under its date, and drops the oldest days. Cron runs it as root.
set -e
# shellcheck source=/dev/null
. "{{root}}/config/snapshots.conf"
cd "{{data}}/snapshots"
today=$(date +%F)
rm -rf .new
mkdir .new
for folder in ../current/*; do
  case " $SKIP " in *" ${folder##*/} "*) continue ;; esac
  # rsync replaces a file that has changed, so a link keeps the old bytes.
  cp -al "$folder" .new/
done
rm -rf "$today"
mv .new "$today"
ln -sfn "$today" latest
printf '%s\n' 2* | grep -vx "$today" | sort -r | tail -n "+${KEEP:?}" | xargs -r rm -rf
logger -t snapshot "$today holds $(cd "$today" && echo *); keeping $KEEP days"
"{{root}}/jobs/check-restore.sh"
