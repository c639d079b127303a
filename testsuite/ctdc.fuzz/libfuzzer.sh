# Builds each fuzz target, and runs it on its seeds and a fixed number of mutations.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' >probe.c
needs "clang with libFuzzer" "${FUZZ_CC:-clang}" -fsanitize=address,undefined,fuzzer probe.c
MAKEFLAGS='' FUZZ_CFLAGS=-O0 bash "$top_srcdir/testsuite/fuzz/run.sh" -seed=1 -runs=1500
