# ctdc lock -p gives each file its own compiler and flags, and merges what they define.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mkdir -p include src 'my build'
cat >include/acme.h <<'EOF'
#define ACME_LIMIT 16
struct acme_options { char kind;
#ifdef ACME_IPV6
    char address6[16];
#endif
    int port; };
struct acme_session { struct acme_options options; };
struct acme_inner;
int acme_open(struct acme_options *, struct acme_inner *);
EOF
cat >src/open.c <<'EOF'
#include <acme.h>
#include <time.h>
#include "clock.h"
struct acme_inner { int state; };
struct node { int a; };
EOF
cat >src/send.c <<'EOF'
#define _GNU_SOURCE
#include <acme.h>
#include <time.h>
#include "clock.h"
struct node { char b[sizeof NAME]; };
struct packet { char name[sizeof NAME]; };
EOF
echo 'struct clock { struct tm now; };' >src/clock.h

# database FLAGS: those of send.c. One entry is a shell's command, and the other a list.
database() {
    cat >'my build/compile_commands.json' <<EOF
[{"directory": "$PWD/my build", "file": "../src/open.c",
  "arguments": ["ccache", "$TARGET_CC", "-std=c11", "-I", "../include", "-MD", "-MF", "open.d", "-o", "open.o", "-c", "../src/open.c"]},
 {"directory": "$PWD/my build", "file": "$PWD/src/send.c",
  "command": "$TARGET_CC -std=c11 -I ../include '-DNAME=\\"a b\\"' $1 -osend.o -c '$PWD/src/send.c'"},
 {"directory": "$PWD/my build", "file": "../src/fast.S", "command": "as ../src/fast.S"}]
EOF
}
lock() { CC=false "$CTDC" lock -p 'my build' "$@"; }

database ''
expect "files that cannot be compiled together are merged" 0 "5 types locked
Not checked: 'struct node', which has different definitions, at src/open.c:5 and src/send.c:5
'src/fast.S'" lock -o abi.h
expect "each has its own flags" 0 "name: char[4] at 0;" cat abi.h
check "nothing is written beside the objects" test "$(ls 'my build')" = compile_commands.json
expect "the files compile under the lock" 0 "" plugin_cc -fsyntax-only -include abi.h -Iinclude -DNAME='"abc"' src/open.c src/send.c
expect "it verifies" 0 "5 types verified" lock --verify -o abi.h
expect "a source file chooses its entry" 0 '"struct node (size 4, align 4)' lock src/open.c
check "and no other" lacks packet
expect "a header chooses its types" 0 "2 types locked" lock -o public.h include/acme.h
expect "an interface" 0 "" eval 'lock --interface -o api.h include/acme.h >/dev/null'
expect "has its functions and macros" 0 "function acme_open
macro ACME_LIMIT = 16" cat api.h
check "and is that of the header alone" diff api.h <(ctdc lock --interface include/acme.h)

database '-DACME_IPV6 -O2'
cp abi.h before.h
expect "a type that differs shows the flags that differ" 1 "include/acme.h:4:10: error: 'struct acme_options' differs from 'src/open.c' to 'src/send.c': extra field 'address6'
only 'src/send.c' is compiled with: -DNAME=\"a b\" -DACME_IPV6 -O2" lock -o abi.h
check "what merely holds it is no finding" lacks acme_session
check "and the lock is not changed" cmp abi.h before.h
expect "as JSON" 1 '"-DACME_IPV6"
"status": "drift"' lock -o abi.h --format=json
expect "it can be left out" 0 "3 types locked" lock -o rest.h --except 'acme_[os]*'

database -Dstruct=wrong
expect "a file that does not compile" 2 "cannot read the types of 'src/send.c'" lock -o abi.h
database ''
expect "a source file with no entry" 2 "has no entry for 'src/other.c'" eval ': >src/other.c; lock src/other.c'
expect "a header that nothing includes" 2 "includes 'include/other.h'" eval ': >include/other.h; lock include/other.h'
expect "flags after -- go to every file" 0 "address6" lock -- -DACME_IPV6
expect "no database" 2 "cannot read 'src/compile_commands.json'" ctdc lock -p src
expect "neither files nor a database" 2 "name the files" ctdc lock
# refused TEXT JSON
refused() {
    echo "$2" >bad.json
    expect "$1" 2 "$1" ctdc lock -p bad.json
}
refused "bad.json:2: this is not JSON" '[{"file": '
refused "is not a list of commands" '{}'
refused 'no "directory"' '[{"file": "a.c"}]'
refused 'no "arguments" and no "command"' '[{"directory": ".", "file": "a.c"}]'
refused "a quote that is not closed" '[{"directory": ".", "file": "a.c", "command": "gcc \"a.c"}]'
refused "cannot enter 'gone'" '[{"directory": "gone", "file": "a.c", "command": "gcc a.c"}]'

cat >twice.json <<EOF
[{"directory": ".", "file": "src/open.c", "command": "$TARGET_CC -Iinclude -c src/open.c -o one.o"},
 {"directory": ".", "file": "src/open.c", "command": "$TARGET_CC -Iinclude -DACME_IPV6 -c src/open.c -o two.o"}]
EOF
expect "a file that is compiled twice goes by its outputs" 1 "differs from 'src/open.c (for one.o)' to 'src/open.c (for two.o)'" ctdc lock -p twice.json
sed -i '1s/-Iinclude/-isystem include/' twice.json
expect "a header that only one of them takes for the system's" 1 "'struct acme_options' differs" ctdc lock -p twice.json
sed -i 's/-DACME_IPV6//' twice.json
expect "is locked if they agree" 0 '"struct acme_options (' ctdc lock -p twice.json

# precompiled COMPILER: a CMake build in which one file has other flags, and no precompiled header.
precompiled() (
    needs cmake command -v cmake
    needs "$1" command -v "$1"
    mkdir "pch-${1##*/}" && cd "$_" || exit
    { echo '#pragma once' && cat ../include/acme.h; } >acme.h
    echo 'int first;' >first.c && echo '#include "acme.h"' >second.c
    # shellcheck disable=SC2016 # it is for CMake to expand
    echo 'project(p C)
add_library(p first.c second.c)
target_precompile_headers(p PRIVATE acme.h <stddef.h>)
set_source_files_properties(second.c PROPERTIES COMPILE_DEFINITIONS "${EXTRA}" SKIP_PRECOMPILE_HEADERS ON)' >CMakeLists.txt
    CC=$1 cmake -Wno-dev -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -B build . >/dev/null
    expect "$1: a precompiled header is read" 0 "2 types locked" ctdc lock -p build -o abi.h acme.h
    cmake -Wno-dev -DEXTRA=ACME_IPV6 build >/dev/null
    expect "$1: and hides no difference" 1 "'struct acme_options' differs from 'first.c' to 'second.c'" ctdc lock -p build
)
precompiled "$TARGET_CC"
precompiled clang

clang_build() (
    needs clang command -v clang
    TARGET_CC=clang database ''
    expect "a build with Clang" 0 "5 types verified" lock --verify -o abi.h
    expect "and its header" 0 "2 types locked" lock -o clang.h include/acme.h
    expect "gives a lock that GCC keeps" 1 "'address6'" plugin_cc -fsyntax-only -include clang.h -DACME_IPV6 -xc include/acme.h
    expect "and GCC reads its interface" 0 "the headers are read with" lock --interface include/acme.h
    TARGET_CC=clang database '-DACME_IPV6 -flto'
    expect "its files may differ too" 1 "'struct acme_options' differs from 'src/open.c' to 'src/send.c'" lock
)
clang_build

needs "-m32" plain_cc -m32 -fsyntax-only -xc include/acme.h
database -m32
expect "two targets" 2 "'src/send.c' is for the target x86-linux-32-little" lock
