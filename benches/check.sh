#!/usr/bin/env bash
# The speed of `plyscope check` on a file of a million nodes, beside that of Python's own JSON parser, which checks
# nothing; then its memory on a trace of NODES nodes, which comes through a pipe.
# Usage: benches/check.sh [NODES], after `cargo build --release`. It needs GNU time.
set -euo pipefail

nodes=${1:-50000000}
plyscope=${PLYSCOPE:-"$(dirname "$0")/../target/release/plyscope"}
file=$(mktemp)
trap 'rm -f "$file"' EXIT

trace() {
  "$plyscope" trace --moves "b2-b3 e5-e4 e2-e3 b5-b4" --engine "$1,nodes=$2" --json
}

measure() {
  local name=$1 count=$2
  shift 2
  { /usr/bin/time --format "%e %U %S %M" "$@" >/dev/null; } 2>&1 |
    awk -v name="$name" -v count="$count" '{
      printf "%-28s %9.0f nodes a second, %9.0f a CPU second, %4.0f MiB\n", name, count / $1, count / ($2 + $3), $4 / 1024 }'
}

for engine in alphabeta,depth=12 full,depth=60; do
  trace "$engine" 1000000 >"$file"
  measure "check, $engine" 1000000 "$plyscope" check "$file"
  measure "python, $engine" 1000000 python3 -c 'import json, sys
for line in sys.stdin: json.loads(line)' <"$file"
done
trace full,depth=60 "$nodes" | measure "check, $nodes from a pipe" "$nodes" "$plyscope" check -
