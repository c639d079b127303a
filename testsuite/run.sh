#!/bin/sh
# Runs the DejaGnu suites for `make check`. runtest itself exits with 0 after a Tcl error, an
# unresolved test or no test at all, so the verdict is taken from its summary.
: "${top_srcdir:?run this through make check}" "${top_builddir:?}"
if ! command -v runtest >/dev/null; then
    echo "runtest is missing. Install dejagnu." >&2
    exit 1
fi
if ! [ -f "$top_builddir/lib/runtime/.libs/libctdc.a" ]; then
    echo "The tests link libctdc.a. Configure without --disable-static." >&2
    exit 1
fi
# Tests that run make must not inherit a jobserver or settings from the one that started them.
unset MAKEFLAGS MFLAGS MAKELEVEL
out=${CTDC_TEST_OUTPUT:-$top_builddir/testsuite/out}
rm -rf "$out"
mkdir -p "$out" && cd "$out" || exit 1
DEJAGNU=/dev/null runtest --tool ctdc --srcdir "${CTDC_TEST_SUITES:-$top_srcdir/testsuite}" "$@"
status=$?
touch ctdc.sum

passed=$(grep -c '^PASS: ' ctdc.sum)
failed=$(grep -cE '^(FAIL|XPASS|KPASS|UNRESOLVED|UNTESTED): |^ERROR' ctdc.sum)
skipped=$(grep -c '^UNSUPPORTED: ' ctdc.sum)
if [ "$failed" -eq 0 ] && { [ "$status" -ne 0 ] || [ "$passed" -eq 0 ]; }; then
    echo "runtest failed, or ran no test." >&2
    failed=1
fi
[ "$failed" -eq 0 ] || echo "See $out/ctdc.log for the details." >&2
if [ "$skipped" -eq 0 ]; then
    echo "$passed passed, $failed failed"
else
    echo "$passed passed, $failed failed, $skipped skipped"
fi
[ "$failed" -eq 0 ]
