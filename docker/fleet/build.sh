#!/usr/bin/env bash
# Builds the fleet image, and the three that it is made of.
# Usage: docker/fleet/build.sh [NAME]
set -euo pipefail
cd "$(dirname "$0")/.."

build() {
  docker build ${AGENTROLOGY_BASE_IMAGE:+--build-arg "BASE=$AGENTROLOGY_BASE_IMAGE"} \
    ${AGENTROLOGY_BUILD_NETWORK:+--network "$AGENTROLOGY_BUILD_NETWORK"} --tag "$@"
}

build agentrology-arena arena
build agentrology-site --file site/Dockerfile .
./server.sh --build-only
build "${1:-agentrology-fleet}" --build-arg "SERVER_IMAGE=${AGENTROLOGY_SERVER_IMAGE:-agentrology-env}" fleet
