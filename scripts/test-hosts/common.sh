# Shared by the scripts here. They run as root on Debian, and keep all that they make in one folder.
set -euo pipefail
repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

fail() {
  echo "$*" >&2
  exit 1
}

[ "$(id -u)" = 0 ] || fail "A test host needs root."

install_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Usage: wait_for WHAT LOG COMMAND...
wait_for() {
  local what=$1 log=$2 deadline=$((SECONDS + 600))
  shift 2
  until "$@" >/dev/null 2>&1; do
    [ "$SECONDS" -lt "$deadline" ] || fail "$what did not start:"$'\n'"$(tail -n 20 "$log")"
    sleep 1
  done
}

# Ends the process whose id is in this file, and waits until it has gone.
stop_process() {
  local file=$1 signal=${2:-TERM} pid
  [ -f "$file" ] || return 0
  pid=$(cat "$file")
  kill "-$signal" "$pid" 2>/dev/null || true
  while [[ $(ps -o stat= -p "$pid") == [^Z]* ]]; do sleep 0.1; done
  rm -f "$file"
}

# The command line of a script that defines use_folder, prepare, start, run_beside and stop.
dispatch() {
  case "${1-}" in
    run)
      use_folder "$(mktemp -d)"
      trap 'stop; rm -rf --one-file-system "$dir"' EXIT
      prepare
      start
      run_beside "${@:2}"
      ;;
    prepare | start | stop)
      use_folder "${2:?Name a folder.}"
      trap stop EXIT
      "$1"
      trap - EXIT
      ;;
    exec)
      use_folder "${2:?Name a folder.}"
      run_beside "${@:3}"
      ;;
    *) fail "Usage: $0 run COMMAND... | prepare DIR | start DIR | exec DIR COMMAND... | stop DIR" ;;
  esac
}
