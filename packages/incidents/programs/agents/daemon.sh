#!/bin/bash
# {{about}}
server="{{server}}"
port="{{port}}"
key="{{key}}"
source="{{source}}"
# {{keeping}}
own_file="{{keep}}"
own_text=$(<"$own_file")
# {{end}}

# {{start}}
exec 3<>"/dev/tcp/$server/$port" || exit 1
echo "$key $*" >&3

# The other end asks for each reading.
while true; do
  # {{keeping}}
  [ -e "$own_file" ] || [ -z "$own_text" ] || echo "$own_text" >"$own_file"
  # {{end}}
  [ -r "$source" ] && read -r -n 200 line <"$source" && echo "$line" >&3
  read -r _ <&3 || exit 0
done
