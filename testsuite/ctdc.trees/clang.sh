# ctdc breaking with no files, in a project that Clang builds.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
needs clang command -v clang
breaking() { TARGET_CC="clang -Weverything" ctdc breaking "$@"; }

project acme
put acme.h 'struct acme { int a; };' 'int acme_f(struct acme *_Nonnull);' 'int acme_g(void);'
put acme.c '#ifndef __clang__' '#error only Clang builds this' '#endif' '#include "acme.h"' \
    'int acme_f(struct acme *p) { return p->a; }' 'int acme_g(void) { return 0; }'
# shellcheck disable=SC2016 # make's own variables
put Makefile 'libacme.so.1: acme.c; $(CC) -shared -fPIC -nostdlib $< -o $@ -Wl,-soname,$@' \
    'install: ; install -D -t $(DESTDIR)$(PREFIX)/lib *.so.1 && install -D -t $(DESTDIR)$(PREFIX)/include acme.h'
commit v1.0 && commit
expect "Clang builds both sides, and GCC reads their headers" 0 "0 binary breaks, 0 source breaks, 0 added" breaking
check "which is said once" test "$(grep -c 'Clang cannot load the plugin, so the headers are read with' <<<"$output")" = 1
check "and nothing is left unchecked" lacks "Not checked"
sed -i 's/int a;/char a;/' acme.h && sed -i '/acme_g/d' acme.c
expect "a break in a header, and one in the library, are found" 1 "acme.h:1:20: error: binary break in 'struct acme'
binary break in 'acme_g'" breaking
