# A C++ package in which some headers do not compile.
# shellcheck shell=bash source=testsuite/ctdc.trees/installed.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/installed.bash"
put gcc '#!/bin/sh' "echo \"\$*\" >>'$PWD/calls'" "exec $TARGET_CC \"\$@\"" && chmod +x gcc
compare() { rm -f calls && CC=$PWD/gcc "$CTDC" diff was now; }

for name in a c e; do put was/include/$name.h '#include <cstddef>' "namespace acme { struct $name { int x; }; }"; done
for name in b d; do put was/include/$name.h '#include <cstddef>' '#include <no-such.h>'; done
cp -r was now && sed -i 's/int x/char x/' now/include/e.h
expect "the others are compared" 1 "break in 'struct acme::e'
Not checked: 'b.h', which does not compile (b.h:2:10: fatal error: no-such.h
Not checked: 'd.h', which does not compile" compare
check "by one trial of each side, and one of the header that changed" test "$(grep -e '-xc++.* -H ' calls | grep -cv ' -M ')" = 3
check "and none is tried as C twice" test "$(grep -c includestdio calls)" = 0

for side in was now; do put $side/include/all.h '#include <e.h>' 'int int;'; done
expect "a header that only the parser refuses does not hide what it includes" 1 "break in 'struct acme::e'
Not checked: 'all.h', which does not compile" compare
