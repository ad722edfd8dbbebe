#!/usr/bin/env bash
# Runs the given command and fails if it changed any file. Uncommitted work is no obstacle.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

snapshot() {
  GIT_INDEX_FILE=$scratch/index git add --all
  GIT_INDEX_FILE=$scratch/index git write-tree
}

before=$(snapshot)
"$@"
if ! git --no-pager diff --stat --exit-code "$before" "$(snapshot)"; then
  echo "These generated files were out of date and have been rewritten. Commit them." >&2
  exit 1
fi
