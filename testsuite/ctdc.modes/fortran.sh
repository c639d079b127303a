# Fortran files that share the flags compile and link beside C.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

printf 'subroutine nothing\nend subroutine\n' >part.f90
cat abi.h checks.c >abi-checks.c
needs "gfortran for this GCC" plain_cc -c part.f90
holds "Fortran beside C" plugin_cc -flto -O2 part.f90 abi-checks.c main.c -o program
check "and the program runs" ./program
