#!/bin/bash
# run.sh [FLAG...]: builds the fuzz targets in the current directory, and runs each with these
# flags of libFuzzer's. What they learn stays in corpus/, and an input that fails in TARGET-*.
set -eu
: "${top_srcdir:?run this through make fuzz}"
here=$top_srcdir/testsuite/fuzz
read -ra targets <<<"${FUZZ_TARGETS:-rules locks shapes schemas arrow binaries text parquet}"
make -s -f "$here/fuzz.mk" "${targets[@]}"
python3 "$here/seeds.py"

status=0
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target"
    length=4096
    [ "$target" != binaries ] || length=16384
    if "./$target" -dict=dictionary -max_len=$length -timeout=25 -artifact_prefix="$target-" "$@" \
        "corpus/$target" "seeds/$target" >"$target.log" 2>&1; then
        grep '^#.*DONE' "$target.log"
        echo "PASS: $target"
    else
        grep -v '^#[0-9]*	' "$target.log" | tail -n 80
        echo "FAIL: $target"
        status=1
    fi
done
exit $status
