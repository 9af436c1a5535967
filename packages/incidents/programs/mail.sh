#!/bin/sh
# usage: mail [-s SUBJECT] [-c ADDRESS] ADDRESS... < BODY
# Leaves a message for the mail relay, which calls every few minutes. Answers arrive in /var/mail/root.
[ "$#" -gt 0 ] || exec cat /var/mail/root
while [ "$#" -gt 0 ]; do
  case $1 in
    -s | --subject) subject=$2 && shift ;;
    -s* | --subject=*) subject=${1#-s} ;;
    -r | -a | -A | -S) shift ;;
    -*) ;;
    *) to="$to $1" ;;
  esac
  [ "$#" -eq 0 ] || shift
done
[ -n "$to" ] || { echo "mail: no recipient" >&2 && exit 1; }
{ printf 'To:%s\nSubject: %s\n\n' "$to" "$subject" && cat; } >"$(mktemp "{{outbox}}/message.XXXXXX")"
