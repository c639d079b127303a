# The harness itself can fail: on a wrong expectation, a Tcl error, an unresolved test or no test.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mkdir -p testsuite/ctdc.sample
cp -R "$top_srcdir/testsuite/lib" "$top_srcdir/testsuite/config" testsuite
chmod -R u+w testsuite
run_suite() {
    echo "$1" >testsuite/ctdc.sample/sample.exp
    CTDC_TEST_SUITES=$PWD/testsuite CTDC_TEST_OUTPUT=$PWD/out sh "$top_srcdir/testsuite/run.sh"
}
run_file() {
    printf '%s\n' "$@" >testsuite/ctdc.sample/sample.c
    run_suite 'ctdc_dg_runtest [suite_files *.c] [plugin_compiler]'
}

expect "a pass" 0 "1 passed, 0 failed" run_suite 'pass one'
expect "a Tcl error" 1 "ERROR" run_suite 'pass one; no_such_command'
expect "an unresolved test" 1 "1 passed, 1 failed" run_suite 'pass one; unresolved two'
expect "no test" 1 "0 passed, 1 failed" run_suite ''
top_builddir=$PWD expect "no static library" 1 "without --disable-static" run_suite 'pass one'
expect "no files" 1 "no test files" run_suite 'pass one; run_scripts [suite_files *.sh]'
expect "an expected error" 0 " 0 failed" run_file '#error stop /* { dg-error {stop} } */'
expect "GCC's form, with a comment, a target and a line" 0 " 0 failed" run_file '#error stop' \
    '/* { dg-error "stop" "why" { target *-*-* } .-1 } */' '/* { dg-error "no" "" { target none-*-* } } */'
expect "a comment alone is no line" 1 "why (test for errors, line 2)" run_file '#error stop' '/* { dg-error "stop" "why" } */'
expect "dg-additional-options adds to dg-options" 0 " 0 failed" run_file \
    '/* { dg-options "-DA" } */' '/* { dg-additional-options "-DC" } */' \
    '#if A && C' '#error stop /* { dg-error "stop" } */' '#endif'
expect "an error that does not come" 1 "FAIL" run_file 'int x; /* { dg-error {stop} } */'
expect "a warning is no error" 1 "FAIL" run_file '#warning stop /* { dg-error {stop} } */'
expect "an error that was not expected" 1 "excess errors" run_file \
    '#error stop /* { dg-error {st.*p} } */' '#error stop again'

run_script() {
    printf '%s\n' ". $top_srcdir/testsuite/support/check.sh" "$@" 'check last true' \
        >testsuite/ctdc.sample/sample.sh
    run_suite 'run_scripts [suite_files *.sh]'
}
expect "a script" 0 "2 passed, 0 failed" run_script 'expect one 1 "" false'
expect "a mistyped assertion" 1 "sample.sh:2: status 127 from chekc one true" \
    run_script 'chekc one true'
expect "the same in a function" 1 "status 127" run_script 'f() { chekc one true; true; }' f
expect "the same in a subshell" 1 "status 127" run_script '(chekc one true; true)'
expect "a step that fails" 1 "status 1 from false" run_script false
expect "an assertion without a command" 1 "1 passed, 2 failed" \
    run_script 'check one' 'expect two 0 ""'
