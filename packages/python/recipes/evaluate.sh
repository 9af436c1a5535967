#!/usr/bin/env bash
# Measures one model with the ordinary `agentrology run`, served by llama.cpp.
# Usage: evaluate.sh WORK NAME [REPEATS]. NAME is `base`, or a checkpoint in WORK/checkpoints.
set -euo pipefail
recipes=$(dirname "$(realpath "$0")")
work=$(realpath "${1:?Give the work folder}")
name=${2:?Give the name of a checkpoint, or base}
repeats=${3:-20}
port=${LLAMA_PORT:-8089}
first_test_seed=2000000

checkpoint=()
if [[ $name != base ]]; then checkpoint=("$work/checkpoints/$name"); fi
"${AGENTROLOGY_PYTHON:-python3}" "$recipes/to_gguf.py" "$work/$name.gguf" "${checkpoint[@]}"

log=$work/$name.llama.log
: > "$log"
llama-server --model "$work/$name.gguf" --host 127.0.0.1 --port "$port" \
  --ctx-size 4096 --parallel 1 --threads "${OMP_NUM_THREADS:-$(nproc)}" >> "$log" 2>&1 &
server=$!
trap 'kill "$server"' EXIT
# The server's own log is asked, since another program on this port would answer a request.
until grep -q "listening on http" "$log" && curl --silent --fail --output /dev/null "http://127.0.0.1:$port/health"; do
  kill -0 "$server" || { echo "llama-server stopped. See $log" >&2; exit 1; }
  sleep 1
done

play() {
  node "$recipes/../../../apps/cli/dist/main.js" run --api-url "http://127.0.0.1:$port/v1" --model "$name" \
    --task-ids T01 T02 T03 --small-model --max-steps 4 --max-tokens 96 --temperature 0 --quiet \
    --benchmark-dir "$work/results" --log-file "$work/$name.$1.log" --variant "$@"
}
play disguised --seed "$first_test_seed" --repeats "$repeats"
# A classic task is one fixed host, and the model is greedy, so a repeat would add nothing.
play classic
