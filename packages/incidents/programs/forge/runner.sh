#!/bin/sh
# Takes each queued job, builds the project's main branch and publishes the bundle. Cron runs it as runner.
set -eu
# shellcheck source=/dev/null
. /etc/forge/runner.conf

call() {
  curl -fsS -H "X-Token: $1" -X "$2" --data-binary "$4" "$COORDINATOR/api/$3"
}

build() {
  COMMIT=$(git -C "/srv/git/$project.git" rev-parse main) && export COMMIT &&
    echo "Job $number: $project at $COMMIT" &&
    git -C "/srv/git/$project.git" archive "$COMMIT" | tar -x &&
    sh -ev build.sh &&
    call "$release_token" PUT "releases/$project/$number" @dist/bundle.js
}

while :; do
  job=$(call "$RUNNER_TOKEN" POST jobs '')
  date +%s >/var/cache/runner/last-contact
  [ -n "$job" ] || break
  read -r number project release_token <<END
$job
END
  work=$(mktemp -d)
  (cd "$work" && if build; then echo Passed; else echo Failed; fi) </dev/null >"/var/lib/forge/builds/$number.log" 2>&1
  rm -rf "$work"
done
