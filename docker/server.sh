#!/usr/bin/env bash
# Builds the server image and runs it.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
  cat <<'END'
Usage: docker/server.sh [--web] [--skip-build | --build-only] [--bash]
  --web         serve the web pages too
  --skip-build  run the image that is already there
  --build-only  build the image, and stop
  --bash        open a shell in the image instead of the server
Variables: AGENTROLOGY_SERVER_IMAGE (agentrology-env:latest), EXPOSE_PORT (8000), AGENTROLOGY_TOKEN,
  AGENTROLOGY_BASE_IMAGE and AGENTROLOGY_NODE_IMAGE (in place of the Dockerfile's), AGENTROLOGY_BUILD_NETWORK
END
}

web=false build=true run=true shell=false
for flag in "$@"; do
  case "$flag" in
    --web) web=true ;;
    --skip-build) build=false ;;
    --build-only) run=false ;;
    --bash) shell=true ;;
    -h | --help) usage; exit 0 ;;
    *) echo "Unknown flag: $flag" >&2; usage >&2; exit 2 ;;
  esac
done
if ! $build && ! $run; then
  echo "--skip-build and --build-only together leave nothing to do." >&2
  exit 2
fi

image=${AGENTROLOGY_SERVER_IMAGE:-agentrology-env:latest}
if $build; then
  docker build --file docker/server/Dockerfile --tag "$image" \
    ${AGENTROLOGY_BASE_IMAGE:+--build-arg "BASE=$AGENTROLOGY_BASE_IMAGE"} \
    ${AGENTROLOGY_NODE_IMAGE:+--build-arg "NODE_IMAGE=$AGENTROLOGY_NODE_IMAGE"} \
    ${AGENTROLOGY_BUILD_NETWORK:+--network "$AGENTROLOGY_BUILD_NETWORK"} .
fi
$run || exit 0

confined=(--rm --cap-drop ALL --security-opt no-new-privileges --pids-limit 512 --memory 1g)
if $shell; then
  [ -t 0 ] && confined+=(--tty)
  exec docker run "${confined[@]}" --interactive "$image" bash
fi
exec docker run "${confined[@]}" --publish "127.0.0.1:${EXPOSE_PORT:-8000}:8000" \
  --env "ENABLE_WEB_INTERFACE=$web" --env AGENTROLOGY_TOKEN "$image"
