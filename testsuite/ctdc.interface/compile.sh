# What a compile under an interface lock stops, and what it leaves alone.
# shellcheck shell=bash source=testsuite/ctdc.interface/project.bash
. "${top_srcdir:?}/testsuite/ctdc.interface/project.bash"

release_one && lock --interface >/dev/null
compile() {
    printf '%s\n' "$1" >unit.c
    plugin_cc -Iinclude -include abi.h -c unit.c "${@:2}"
}

expect "the header compiles" 0 "" compile '#include "acme.h"' -Wall -Wextra -pedantic -std=c99
expect "so does a file that sees none of it" 0 "" compile 'int other;'
expect "and one with a true prototype of its own" 0 "" compile 'int acme_close(int);'
expect "a stale prototype stops the build at its line" 1 \
    "unit.c:2:5: error: binary break in 'acme_close': parameter 1 is int64, expected int32 [ctdc-type]
abi.h:$(grep -n 'function acme_close' abi.h | cut -d: -f1): note: locked here" compile $'\nint acme_close(long long);'
expect "also inside a function" 1 "binary break in 'acme_close'" \
    compile 'int f(void) { extern int acme_close(void); return acme_close(); }'
expect "so does a definition" 1 "binary break in 'acme_errno'" compile 'char acme_errno;'
expect "warn makes it a warning" 0 "warning: binary break in 'acme_errno'" compile 'char acme_errno;' -fplugin-arg-ctdc-warn
expect "a file's private names are its own" 0 "" \
    compile $'#define ACME_APPEND 7\nenum { ACME_GZIP = 9 };\nstatic void acme_close(void) {}'

edit 's/ACME_APPEND 2/ACME_APPEND (1 << 2)/'
expect "a changed constant stops the build" 1 "error: binary break in 'ACME_APPEND': its value is 4, expected 2" \
    compile '#include "acme.h"'
expect "at the line of its macro" 1 "include/acme.h:4:" compile '#include "acme.h"'
release_one && edit 's/int depth/int height/'
expect "a source break does not" 0 "" compile '#include "acme.h"'
release_one && lock --level=source >/dev/null && edit 's/int depth/int height/'
expect "unless the lock says so" 1 "error: source break in 'struct acme_info'" compile '#include "acme.h"'

release_one && edit 's/int file/char file/'
expect "a precompiled header is checked when it is made" 1 "binary break in 'acme_close'" \
    plugin_cc -include abi.h -xc-header include/acme.h -o acme.gch
for flags in -fsyntax-only '-O2 -flto' '-g3 -fno-builtin' -ffreestanding; do
    # shellcheck disable=SC2086 # several flags
    expect "it is seen under $flags" 1 "binary break in 'acme_close'" compile '#include "acme.h"' $flags
done

release_one
sed -i 's/function acme_open: int32/function acme_open: integer/' abi.h
expect "a damaged declaration is an error at its line" 1 \
    "abi.h:$(grep -n 'function acme_open' abi.h | cut -d: -f1): error: damaged lock: unknown type" compile 'int other;'

stored=$top_srcdir/testsuite/ctdc.interface/version-2
cp "$stored/stored.h" . && cp "$stored/stored.lock" abi.h
needs "an x86-64 compiler" grep -q "$(ctdc lock stored.h | grep -om1 'target [^;]*')" abi.h
expect "a stored lock of version 2 is verified" 0 "0 binary breaks, 0 source breaks, 0 added" ctdc lock -o abi.h --verify stored.h
expect "and is still current" 0 "0 added" ctdc lock -o abi.h --verify --current stored.h
expect "and enforced" 0 "" compile '#include "stored.h"'
sed 's/^int stored_old();/_Noreturn &/' stored.h >other.h && mv other.h stored.h
expect "a fact that it had no room for is no change" 0 "Next release: patch" ctdc lock -o abi.h --verify --current stored.h
sed -i 's/STORED_LIMIT 10/STORED_LIMIT 11/' stored.h
expect "and it finds a break" 1 "binary break in 'STORED_LIMIT'" compile '#include "stored.h"'

rm abi.h && release_one && lock --interface >/dev/null
edit 's/acme_close(int file)/& __asm__("acme_close64")/'
expect "a new asm label is seen" 1 "binary break in 'acme_close': the function now links to 'acme_close64'" compile '#include "acme.h"'
expect "but a source file may define another symbol" 0 "" compile 'int acme_close(int) __asm__("acme_close_v1");'

read -ra cxx <<<"${TARGET_CXX:?}"
needs "g++" "${cxx[@]}" --version
cp "$stored"/../version-3/stored.* .
expect "a stored lock of version 3 is verified" 0 "0 binary breaks, 0 source breaks, 0 added" ctdc lock -o stored.lock --verify --current stored.hpp
sed -i 's/virtual void drain/virtual void vent(); &/' stored.hpp
expect "and finds a break" 1 "it has 'vent()' in slot" ctdc lock -o stored.lock --verify stored.hpp

rm abi.h && release_one && lock --interface >/dev/null
in_cxx() { printf 'extern "C" {\n#include "acme.h"\n}\n%s\n' "$1" | "${cxx[@]}" -fplugin="$CTDC_PLUGIN" -Iinclude -include abi.h -fsyntax-only -xc++ -; }
expect "a C++ user of the header compiles, with overloads of its own" 0 "" in_cxx 'int acme_close(double);'
edit 's/int file/char file/'
expect "and is stopped by a break" 1 "binary break in 'acme_close'" in_cxx ''
echo 'namespace acme { int open(int); int open(char); template <class T> T same(T); enum class mode { on }; }' >cxx.h
CC=$TARGET_CXX "$CTDC" lock --interface -o cxx.lock cxx.h >/dev/null
sed -i 's/ int open(char);//' cxx.h
expect "an overload in C++ goes by its symbol" 1 "binary break in 'acme::open(char)': the function is gone" \
    env CC="$TARGET_CXX" "$CTDC" lock --verify -o cxx.lock cxx.h
