#!/bin/bash
# {{about}}
set -u
readonly server="{{server}}" port="{{port}}"
readonly key="{{key}}"
readonly source="{{source}}"

fail() {
  echo "${0##*/}: $1" >&2
  exit 1
}

# {{start}}
exec 3>"/dev/tcp/$server/$port" || fail "no answer from $server"
read -r -n 200 line <"$source"
printf '%s %s\n%s\n' "$key" "$*" "${line:-}" >&3
echo "sent to $server"
