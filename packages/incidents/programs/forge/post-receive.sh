#!/bin/sh
# Logs each push. A push to the main branch of a project that has a build.sh queues a build.
project=$(basename "$PWD" .git)
from=${SSH_CLIENT:-${SUDO_USER:-$USER}@localhost}
while read -r old new ref; do
  logger -i -t git-push "$(printf '%s %s %.7s..%.7s from %s' "$project" "$ref" "$old" "$new" "${from%% *}")"
  if [ "$ref" = refs/heads/main ] && git cat-file -e "$new:build.sh" 2>/dev/null; then
    rm -f "/var/spool/forge/queue/$project"
    (umask 022 && echo linux >"/var/spool/forge/queue/$project")
  fi
done
