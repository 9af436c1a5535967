#!/bin/sh
# The nightly dump of the database. Cron runs it as postgres.
set -e
umask 077
cd /var/backups/postgresql
name=helpdesk-$(date +%F).sql
pg_dump --file="$name.part" helpdesk
mv "$name.part" "$name"
echo "$name" >/var/lib/postgresql/last-dump
