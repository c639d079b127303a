# A plain Makefile, through ctdc.pc.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
copy_example build-systems

check_builds ./app make -f plain.mk

make_deaf_compiler
expect "a compiler that ignores the plugin is refused" 2 "the ctdc plugin is not loaded" \
    make -B -f plain.mk CC=./deaf-cc
