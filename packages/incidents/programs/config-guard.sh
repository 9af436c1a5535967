#!/bin/sh
# Puts back, at boot, any cron job that has gone missing since the last `config-guard save`.
snapshot="{{snapshot}}"
case "$1" in
  save) tar -czf "$snapshot" -C / etc/cron.d ;;
  restore) tar -xzf "$snapshot" -C / --skip-old-files ;;
  *) echo "usage: config-guard save|restore" >&2 && exit 2 ;;
esac
