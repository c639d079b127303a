#!/bin/sh
# Flat rows to and from Arrow, against hand-written loops.
set -e
${TARGET_CC:?} -O2 -fplugin="${CTDC_PLUGIN:?}" -I"${top_srcdir:?}/include" \
    "$top_srcdir/testsuite/bench/rows.c" "${top_builddir:?}/lib/runtime/.libs/libctdc.a" -o rows
./rows
