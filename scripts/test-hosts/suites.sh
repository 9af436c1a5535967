#!/bin/bash
# Runs the tests of the test host that it is started beside. The packages must have been built.
. "$(dirname "$0")/common.sh"
for folder in "$repo"/{packages,apps}/*; do
  [ -n "$(find "$folder/src" -name "*.$AGENTROLOGY_TEST_HOST.test.ts")" ] || continue
  (cd "$folder" && "$repo/node_modules/.bin/vitest" run --config "$repo/scripts/test-hosts/vitest.config.ts")
done
