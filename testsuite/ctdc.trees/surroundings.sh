# Signals, the formats of CI, compilation databases and Clang.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
is_clean() { test -z "$(ls -A "$TMPDIR")"; }

project signals
seq 2000 | sed 's/.*/int acme_f&(int);/' >a.h && commit v1 && sed -i 's/(int/(long/' a.h
ctdc breaking --against v1 a.h | head -n 1 >/dev/null
check "a closed pipe leaves no temporary file" is_clean
for signal in TERM HUP; do
    # shellcheck disable=SC2016 # the stand-in expands it
    put ../gcc '#!/bin/sh' 'ls "$TMPDIR"' "kill -$signal \$PPID" 'exec sleep 60' && chmod +x ../gcc
    expect "SIG$signal ends the command and its compiler" $((128 + $(kill -l $signal))) "" \
        env CC="$home/gcc" "$CTDC" breaking --against v1 a.h
    check "and leaves none" is_clean
done

project formats
put lib/include/a.h '/* é */ int acme_f(int);' && commit v1 && cd lib && sed -i 's/(int/(long/' include/a.h
expect "an annotation's path is from the top, and its column in characters" 1 "::error file=lib/include/a.h,line=1,col=13," \
    ctdc breaking --against v1 --format=github "$PWD/include/a.h"
echo 'void acme_f(void) {} void helper(void) {}' | plain_cc -shared -fPIC -nostdlib -xc - -o old.so
echo 'void acme_f(void) {}' | plain_cc -shared -fPIC -nostdlib -xc - -o new.so
expect "so are those of SARIF" 1 '"uri": "lib/include/a.h"
"columnKind": "unicodeCodePoints"
helper' ctdc breaking --against v1 --format=sarif --old-library old.so --library new.so include/a.h
check "each of whose results has a location" lacks '"locations": []'

project cxx
put a.h 'namespace acme { int f(int); }' && cp a.h a.hpp && commit v1 && sed -i 's/(int/(long/' a.hpp
expect "a C++ suffix needs no flag" 1 "break in 'acme::f" ctdc breaking --against v1 a.hpp
expect "C++ under another suffix is told from a mistake" 2 "these files compile only as C++" ctdc breaking --against v1 a.h

project database
put t.h '#ifdef BIG' 'struct t { long long a; };' '#else' 'struct t { int a; };' '#endif' && put a.c '#include <t.h>'
locks() {
    put compile_commands.json "[{\"directory\": \"$PWD\", \"file\": \"a.c\", \"command\": \"$2 -c a.c\"}]"
    expect "$1" 0 "a: int64" ctdc lock -p . "${@:3}"
}
locks "-Wp keeps the rest of its list" "$TARGET_CC -I. -Wp,-MMD,a.d,-DBIG"
check "and writes nothing" test ! -e a.d
locks "what env sets reaches the compiler" "env -u X CPATH=. ccache $TARGET_CC -DBIG"
locks "and what CMake's does" "cmake -E env CPATH=. $TARGET_CC -DBIG"

needs clang command -v clang
ln -s "$(command -v clang)" cc
locks "a cc that is Clang" "./cc -I. -DBIG"
locks "GCC reads an interface for Clang, without Clang's own flags" "./cc -I. -DBIG -Weverything -fcolor-diagnostics" --interface t.h
printf '%s\n' '#if !__has_feature(none)' 'int f(int *_Nullable);' '#endif' >>t.h
commit v1 && sed -i 's/long long/char/' t.h
TARGET_CC="./cc -DBIG" expect "so does the gate, and says so" 1 "Clang cannot load the plugin, so the headers are read with
binary break in 'struct t'" ctdc breaking --against v1 t.h
TARGET_CC=./cc expect "but not for another machine" 2 "compiles for avr" ctdc breaking --against v1 t.h -- --target=avr
