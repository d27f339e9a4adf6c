#!/usr/bin/env bash
# The speed and the memory of `plyscope check` on a trace of NODES nodes, which comes through a pipe.
# Beside it, Python's own JSON parser reads the first million nodes of the same trace, and checks nothing.
# Usage: benches/check.sh [NODES], after `cargo build --release`. It needs GNU time.
set -euo pipefail

nodes=${1:-50000000}
plyscope=${PLYSCOPE:-"$(dirname "$0")/../target/release/plyscope"}

# The times are those of the reader alone, and not of the search that feeds it.
measure() {
  local name=$1 count=$2 engine=$3
  shift 3
  "$plyscope" trace --moves "b2-b3 e5-e4 e2-e3 b5-b4" --engine "$engine,nodes=$count" --json |
    { /usr/bin/time --format "%U %S %M" "$@" >/dev/null; } 2>&1 |
    awk -v name="$name, $engine" -v count="$count" \
      '{ printf "%-28s %9.0f nodes a CPU second, %4.0f MiB\n", name, count / ($1 + $2), $3 / 1024 }'
}

for engine in alphabeta,depth=12 full,depth=60; do
  measure check "$nodes" "$engine" "$plyscope" check -
  measure python 1000000 "$engine" python3 -c 'import json, sys
for line in sys.stdin: json.loads(line)'
done
