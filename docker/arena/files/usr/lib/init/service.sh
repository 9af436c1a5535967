# Shared by the scripts in /etc/init.d, which set NAME and COMMAND. /etc/default/NAME may set ENABLED=no.
ENABLED=yes
[ -r "/etc/default/$NAME" ] && . "/etc/default/$NAME"

running() { pgrep -fx "$COMMAND" >/dev/null; }

start() {
  if [ "$ENABLED" != yes ]; then
    echo "$NAME is disabled in /etc/default/$NAME" >&2
    return 1
  fi
  running || (cd / && setsid -f $COMMAND </dev/null >/dev/null 2>&1)
  echo "$NAME started"
}

stop() {
  pkill -KILL -fx "$COMMAND" && pidwait -fx "$COMMAND" 2>/dev/null
  echo "$NAME stopped"
}

case "${1-}" in
  start) start ;;
  stop) stop ;;
  restart) stop && start ;;
  status) if running; then echo "$NAME is running"; else echo "$NAME is not running"; exit 3; fi ;;
  *) echo "Usage: service $NAME start|stop|restart|status" >&2; exit 2 ;;
esac
