#!/bin/bash
# Helgrind sees no race in threads.c. It cannot run a sanitized build.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
read -ra flags <<<"${TEST_CFLAGS:?}"
detector=()
if [ -z "${SANITIZER_FLAGS-}" ]; then
    needs valgrind valgrind --version
    detector=(valgrind -q --tool=helgrind --error-exitcode=1)
fi
plugin_cc "${flags[@]}" -I"$top_srcdir/testsuite" "$top_srcdir/testsuite/ctdc.runtime/threads.c" \
    "$top_builddir/lib/runtime/.libs/libctdc.a" -pthread -o threads
expect "threads do not race" 0 PASS "${detector[@]}" ./threads
