#!/usr/bin/env bash
# Lays the last commit out as a Hugging Face Space, which wants its Dockerfile and front matter at the root.
set -euo pipefail
target=${1:?Usage: docker/space/assemble.sh FOLDER}
if [ -n "$(ls -A "$target" 2>/dev/null | grep -vxE '\.git|\.gitattributes|README\.md' || true)" ]; then
  echo "$target holds other files. Name an empty folder, or a clone of the Space after \`git rm -r .\`" >&2
  exit 2
fi
mkdir -p "$target"
git -C "$(dirname "$0")/../.." archive HEAD -- . ':!docs' | tar -x -C "$target"
cp "$target/docker/server/Dockerfile" "$target/docker/space/README.md" "$target"
echo "Commit $target and push it to the Space."
