#!/bin/sh
# Reads the latest snapshot back, and compares it with the sums that each machine sent.
set -e
cd "{{data}}/snapshots/latest"
for machine in *; do
  if (cd "$machine" && sha256sum --check --status SHA256SUMS); then
    echo "$machine ok $(sha256sum <"$machine/SHA256SUMS" | cut -c 1-12)"
  else
    echo "$machine FAILED"
  fi
done >"{{data}}/reports/restore.txt"
