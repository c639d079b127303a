#!/bin/sh
# The time and the allocations of a passing pin.
set -e
tests=${top_srcdir:?}/testsuite
${TARGET_CC:?} -O2 -fplugin="${CTDC_PLUGIN:?}" -I"$top_srcdir/include" -I"$tests" \
    "$tests/bench/pin.c" "$tests/ctdc.runtime/support/allocations.c" \
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free \
    "${top_builddir:?}/lib/runtime/.libs/libctdc.a" -o pin
./pin
