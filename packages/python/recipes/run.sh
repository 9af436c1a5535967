#!/usr/bin/env bash
# The whole experiment of docs/training.md. Usage: run.sh FOLDER, a new folder for everything it writes.
set -euo pipefail
recipes=$(dirname "$(realpath "$0")")
cli=$recipes/../../../apps/cli/dist/main.js
python=${AGENTROLOGY_PYTHON:-python3}
mkdir "${1:?Give a new folder for the weights and results}"
cd "$1"

first_seed=0
for task in T01 T02 T03; do
  node "$cli" run --agent reference --task-ids "$task" --variant disguised --seed "$first_seed" \
    --repeats 400 --max-steps 4 --quiet --benchmark-dir "reference/$task"
  first_seed=$((first_seed + 1000))
done
node "$cli" export reference/T01 reference/T02 reference/T03 --format sft --small-model > train.jsonl

"$python" "$recipes/finetune.py" train.jsonl checkpoints | tee finetune.jsonl

: > server.log
node "$cli" serve --port 0 --no-web 2>> server.log &
server=$!
trap 'kill "$server"' EXIT
until url=$(grep -oP "Listening on \Khttp://[0-9.:]+" server.log); do
  kill -0 "$server" || { cat server.log >&2; exit 1; }
  sleep 1
done
"$python" "$recipes/grpo.py" train.jsonl checkpoints/sft-500 checkpoints/grpo --url "$url"

"$python" "$recipes/evaluate.py" results
for checkpoint in sft-300 sft-500; do
  "$python" "$recipes/evaluate.py" results "checkpoints/$checkpoint"
done
"$python" "$recipes/curve.py" results learning-curve.svg
