#!/bin/bash
# Runs the tests of the test host that it is started beside. The packages must have been built.
. "$(dirname "$0")/common.sh"
for package in sandbox env; do
  (cd "$repo/packages/$package" && "$repo/node_modules/.bin/vitest" run --config "$repo/scripts/test-hosts/vitest.config.ts")
done
