#!/usr/bin/env bash
# Installs each harness in an environment of its own, and runs the checks that .ci/run leaves out.
# Usage: test-harnesses.sh [gymnasium] [inspect] [verifiers] [harbor] [trl]
set -euo pipefail
cd "$(dirname "$0")/.."
export HF_HUB_DISABLE_TELEMETRY=1 GRADIO_ANALYTICS_ENABLED=False
export AGENTROLOGY_TEST_INCIDENT=I4

python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable if sys.version_info >= (3, 12) else "")')
if [ -z "$python" ]; then
  echo "Harbor needs Python 3.12 or later. Name one in PYTHON." >&2
  exit 2
fi

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
"$python" -m venv "$scratch/uv"
"$scratch/uv/bin/pip" install --quiet --disable-pip-version-check uv
export PATH=$scratch/uv/bin:$PATH

install() {
  uv venv --quiet --python "$python" "$scratch/$harness"
  uv pip install --quiet --python "$scratch/$harness/bin/python" "$@"
}

in_package() { (cd "packages/$1" && "$scratch/$harness/bin/python" -m "${@:2}"); }

[ $# -gt 0 ] || set -- gymnasium inspect verifiers harbor trl
for harness in "$@"; do
  echo "=== $harness (at ${SECONDS} s)"
  case $harness in
    gymnasium | inspect)
      install "./packages/adapters[$harness,dev]"
      in_package adapters pytest "tests/test_$harness.py" -k a_drill_and_an_incident
      ;;
    verifiers)
      install './packages/adapters[verifiers,dev]' 'verifiers[openenv]'
      in_package adapters mypy src/agentrology_adapters/verifiers.py
      in_package adapters pytest tests/check_verifiers.py
      ;;
    harbor)
      install './packages/adapters[harbor,dev]'
      in_package adapters mypy src/agentrology_adapters/harbor/{__main__,agent,environment,job}.py
      in_package adapters pytest tests/check_harbor.py
      ;;
    trl)
      install './packages/python[trl,dev]'
      in_package python pytest tests/check_trl.py tests/check_greedy.py
      ;;
    *)
      echo "Unknown harness $harness. Choose from gymnasium, inspect, verifiers, harbor and trl." >&2
      exit 2
      ;;
  esac
done
echo "=== Passed in ${SECONDS} s"
