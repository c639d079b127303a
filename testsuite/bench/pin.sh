#!/bin/sh
# A passing pin against Spark's comparator on the same schema. Both are CPU time.
set -eu
tests=${top_srcdir:?}/testsuite
if ! spark=$("${ORACLE_PYTHON:?}" -c 'import pyspark; print(pyspark.__path__[0])'); then
    echo "This needs pyspark: see build-aux/fetch-tools, and configure's ORACLE_PYTHON." >&2
    exit 1
fi
${TARGET_CC:?} -O2 -fplugin="${CTDC_PLUGIN:?}" -I"$top_srcdir/include" -I"$tests" \
    "$tests/bench/pin.c" "$tests/ctdc.runtime/support/allocations.c" \
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free \
    "${top_builddir:?}/lib/runtime/.libs/libctdc.a" -o pin
python3 "$tests/bench/pin.py" "$spark"
