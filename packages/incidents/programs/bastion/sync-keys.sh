#!/bin/sh
# shellcheck disable=SC2016
# Gives each contractor the keys in access/NAME.keys, and no others. Cron runs it as root.
set -e
cd "{{root}}/access"
count=0
for name in $(getent group "{{group}}" | cut -d: -f4 | tr , ' '); do
  count=$((count + 1))
  wanted=$(grep -s '^[^#]' "$name.keys" || true)
  list="/home/$name/.ssh/authorized_keys"
  [ "$wanted" != "$(cat "$list" 2>/dev/null)" ] || continue
  # As its owner, so that a link in the home cannot lead root elsewhere.
  if echo "$wanted" | setpriv --reuid "$name" --regid "$name" --clear-groups \
    sh -c 'umask 077; mkdir -p "${1%/*}"; cat >"$1"' sh "$list"; then
    logger -t sync-keys "updated the keys of $name"
  else
    logger -t sync-keys "could not update the keys of $name"
  fi
done
echo "accounts=$count" >"{{status}}"
