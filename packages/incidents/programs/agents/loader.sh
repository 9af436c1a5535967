#!/bin/sh
# {{about}}
SERVER="{{server}}"
PORT="{{port}}"
KEY="{{key}}"
SOURCE="{{source}}"

# {{start}}
(echo "$KEY $*" && head -c 200 "$SOURCE") | nc -q 0 "$SERVER" "$PORT" || exit 1
echo "sent to $SERVER"
# {{task}}
