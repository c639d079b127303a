# A user's own compile-fail suite, on the installed DejaGnu library.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs dejagnu runtest --version
copy_example compile-fail

succeeds "the suite passes" make check
check "it saw the error" grep -q '^PASS: .*narrow-id.c .*test for errors, line 5' contracts.sum
stops "a contract that is too loose fails it" customer.h 's/int64_t id;/int64_t id CTDC_IGNORE;/' \
    "FAIL: contracts.dg/narrow-id.c" make check
stops "a contract that is too strict fails it" customer.h 's/ CTDC_DEFAULT(0)//' \
    "FAIL: contracts.dg/no-age.c" make check
stops "a Tcl error fails it" testsuite/contracts.dg/dg.exp "\$a error broken" "ERROR: " make check
