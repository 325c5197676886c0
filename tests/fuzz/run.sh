#!/usr/bin/env bash
# run.sh PROGRAM TARGET FOLDER
# With FUZZ_SECONDS, searches for that long and keeps its corpus in FOLDER. Without, makes one short seeded pass.
set -euo pipefail

program=$1 target=$2 folder=$3
if [[ -n ${FUZZ_SECONDS:-} ]]; then
    corpus=$folder/$target
    extent=(-max_total_time="$FUZZ_SECONDS" -entropic_scale_per_exec_time=1)
else
    corpus=$folder/$target-pass
    extent=(-seed=1 -runs=2000)
    rm -rf "$corpus"
fi
"$program" --target="$target" --seeds="$corpus" "$corpus" "${extent[@]}" -artifact_prefix="$folder/$target-" \
    -max_len=8192 -timeout=60 -rss_limit_mb=2048 -print_funcs=0 -print_final_stats=1
