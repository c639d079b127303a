# Debug information has an alignment only where the source asks for one.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

echo '#include "acme.h"
long first(struct line *line) { return *line->words; }' >acme.c
# library NAME ATTRIBUTE
library() {
    echo "struct __attribute__(($2)) line { long words[8]; };" >acme.h
    plain_cc -g -shared -fPIC -Wl,-soname,libacme.so acme.c -o "$1.so"
}
library plain ''
library wide 'aligned(64)'
library same 'aligned(sizeof(long))'
expect "a struct gains an alignment" 0 "open change in 'struct line': only the new debug information gives it an alignment, of 64" ctdc diff plain.so wide.so
expect "or loses it" 0 "only the old debug information" ctdc diff wide.so plain.so
expect "one that it had anyway is no finding" 0 "0 binary breaks" ctdc diff --level=open plain.so same.so
