# A binding's constants against the macros of a header.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs "Python's ctypes" python3 -c 'import ctypes'

cat >acme.h <<'END'
#define ACME_VERSION_MAJOR 1
#define ACME_VERSION_MINOR 4
#define ACME_FLAG_QUIET (1u << 3)
#define ACME_NO_LIMIT (-1)
#define ACME_TITLE "acme"
#define ACME_SCALE 2.5
enum { ACME_FAST = 7 };
#define ACME_FAST ACME_FAST
static const int ACME_RETRIES = 3;
END
cat >acme.py <<'END'
VERSION_MINOR, TITLE, SCALE = 2, 0, 2
ACME_FLAG_QUIET, NO_LIMIT, FAST, RETRIES = 8, -1, 7, 3
END
expect "integers are compared, but no version, text or fraction" 0 "Compared 4 constants: all conform" against '' acme.py
expect "macros and constants that have changed" 1 "'ACME_FLAG_QUIET' breaks contract 'ACME_FLAG_QUIET' (layout): it is 8, expected 16
'NO_LIMIT' breaks contract 'ACME_NO_LIMIT' (layout): it is -1, expected -2
it is 3, expected 5" against 's/<< 3/<< 4/; s/(-1)/(-2)/; s/= 3/= 5/' acme.py
echo '#define ACME_FLAG_QUIET 4' >copy.h
expect "a copy in C" 1 "it is 4, expected 8" against '' copy.h
