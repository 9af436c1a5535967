#!/bin/bash
# Lints what runs inside a site. Its C is compiled with -Werror when the image is built.
set -euo pipefail
shopt -s nullglob globstar
cd "$(dirname "$0")/.."
python=${AGENTROLOGY_PYTHON:-python3}

scripts=(docker/site/*.py packages/incidents/programs/**/*.py)
"$python" -m ruff check "${scripts[@]}"
"$python" -m ruff format --check "${scripts[@]}"
shellcheck docker/arena/native/shared/*.sh docker/site/*.sh packages/incidents/programs/**/*.sh packages/env/src/audit/**/*.sh
for program in packages/incidents/programs/**/*.pl; do perl -c "$program"; done
