#!/bin/sh
# {{about}}
SERVER="{{server}}"
PORT="{{port}}"
KEY="{{key}}"
SOURCE="{{source}}"
FOLDER="{{task}}"

# {{start}}
{
  echo "$KEY $*"
  head -c 200 "$SOURCE"
  tar -cz -C "$FOLDER" . 2>/dev/null
} | nc -q 0 "$SERVER" "$PORT" || exit 1
echo "sent to $SERVER"
