#!/usr/bin/env bash
# The whole experiment of docs/learning-curve.md. Usage: run.sh [--trial] FOLDER, a new folder for all that it writes.
# A trial goes through every stage on a handful of episodes, so that a fault shows in minutes and not in hours.
# Its GRPO step plays the curriculum's first level.
set -euo pipefail
recipes=$(dirname "$(realpath "$0")")
cli=$recipes/../../../apps/cli/dist/main.js
python=${AGENTROLOGY_PYTHON:-python3}
if [ "${1-}" = --trial ]; then
  shift
  repeats=3 episodes=6 grpo=(--curriculum --steps 1 --max-tokens 24) test_seeds=1 measured=(sft-6)
else
  repeats=400 episodes=500 grpo=() test_seeds=20 measured=(sft-300 sft-500)
fi
mkdir "${1:?Give a new folder for the weights and results}"
cd "$1"

first_seed=0
for task in T01 T02 T03; do
  node "$cli" run --agent reference --task-ids "$task" --variant disguised --seed "$first_seed" \
    --repeats "$repeats" --max-steps 4 --quiet --benchmark-dir "reference/$task"
  first_seed=$((first_seed + 1000))
done
node "$cli" export reference/T01 reference/T02 reference/T03 --format sft --small-model > train.jsonl

"$python" "$recipes/finetune.py" train.jsonl checkpoints --episodes "$episodes" | tee finetune.jsonl

# The server stops when this script does, as its input then closes.
coproc server { node "$cli" serve --port 0 --no-web --log-level error --record --benchmark-dir rollouts --print-url --stop-on-eof; }
read -r url <&"${server[0]}"
"$python" "$recipes/grpo.py" train.jsonl "checkpoints/sft-$episodes" checkpoints/grpo --url "$url" "${grpo[@]}"

"$python" "$recipes/evaluate.py" results --seeds "$test_seeds"
for checkpoint in "${measured[@]}"; do
  "$python" "$recipes/evaluate.py" results "checkpoints/$checkpoint" --seeds "$test_seeds"
done
"$python" "$recipes/curve.py" results learning-curve.svg
