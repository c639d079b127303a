# However a library's DWARF is stored, it gives the same lock.
# shellcheck source=testsuite/ctdc.binaries/acme.bash
. "${top_srcdir:?}/testsuite/ctdc.binaries/acme.bash"

library libacme.so
ctdc lock libacme.so >wanted.h
same() {
    local name=$1
    shift
    check "$name" diff wanted.h <(ctdc lock "$@" 2>&1)
}
expect "show" 0 "struct acme_options: 24 bytes, alignment unknown
       1       3  (hole)
       4       4  mode: enum acme_mode" ctdc show libacme.so acme_options
expect "show has the private types too" 0 "first: struct node *" ctdc show libacme.so acme
expect "check" 0 "conforms" ctdc check libacme.so acme_options acme_options --policy layout
check "export" diff <(ctdc export --to avro libacme.so acme_retry 2>note) <(ctdc export --to avro vendor/acme.h acme_retry)
expect "which says what it cannot know" 0 "debug information has no marks" cat note

for flags in -gdwarf-2 -gdwarf-4 '-gdwarf-5 -gdwarf64' -O2 '-O2 -flto' -gz -g3 -gsplit-dwarf \
    '-gdwarf-4 -gsplit-dwarf' -fdebug-types-section '-gdwarf-4 -fdebug-types-section'; do
    # shellcheck disable=SC2086
    library flags.so $flags
    same "a library built with $flags" flags.so
done
plain_cc -g -c vendor/acme.c -o an-object-with-a-long-name.o
plain_cc -g -c -flto vendor/acme.c -o lto.o
echo '#if 0
#endif' | plain_cc -g -c -xc - -o empty.o
ar rc libacme.a empty.o an-object-with-a-long-name.o
ar rcT thin.a empty.o an-object-with-a-long-name.o
same "an object" an-object-with-a-long-name.o empty.o
same "an LTO object" lto.o
same "an archive" libacme.a
same "a thin archive" thin.a
echo 'int helper(void) { return 0; }' | plain_cc -c -xc - -o bare.o
ar r libacme.a bare.o
expect "a member with no DWARF is named" 0 "Not checked: 'libacme.a(bare.o)', for lack of debug information" ctdc lock -o archive.h libacme.a

plain_cc -g -Ivendor app/app.c vendor/acme.c -o program
expect "an executable" 0 "port: int32" ctdc show program acme_options
echo 'struct node { int a; }; static struct node n; int one(void) { return n.a; }' >one.c
plain_cc -g -Ivendor -shared -fPIC one.c app/app.c -o two.so
expect "a tag with two meanings is not guessed at" 2 "'node' has different definitions, at one.c:1 and app/app.c:3" ctdc show two.so node

# split FILE: leaves its debug information in FILE.debug.
split() { objcopy --only-keep-debug "$1" "$1.debug" && objcopy --strip-all --add-gnu-debuglink="$1.debug" "$1"; }
library linked.so -Wl,--build-id=none
split linked.so
same ".gnu_debuglink" linked.so
same "the debug file itself" linked.so.debug
mkdir .debug
mv linked.so.debug .debug
same ".gnu_debuglink, in .debug" linked.so
library .debug/linked.so.debug -DACME_IPV6
expect "a debug file of another build is refused" 2 "its debug file 'linked.so.debug' is missing or of another build" ctdc lock linked.so
library identified.so -Wl,--build-id=0xabcdef01
mkdir -p root/.build-id/ab
objcopy --only-keep-debug identified.so root/.build-id/ab/cdef01.debug
objcopy --strip-all identified.so
CTDC_DEBUG_DIR=root same "a build id" identified.so
expect "no debug file for a build id" 2 "there is no '/usr/lib/debug/.build-id/ab/cdef01.debug'" ctdc lock identified.so

needs dwz command -v dwz
for form in '' -5; do
    library first.so
    library second.so -O1
    dwz $form -m shared.debug -M shared.debug first.so second.so
    same "dwz $form" first.so
    rm shared.debug
    expect "dwz $form: its file is missing" 2 "shared.debug', which is missing" ctdc lock first.so
done

needs clang command -v clang
for flags in -gdwarf-4 -gdwarf-5 '-O2 -g' '-g -gsplit-dwarf'; do
    # shellcheck disable=SC2086
    clang $flags -c vendor/acme.c -o clang.o
    same "Clang with $flags" clang.o
done
clang -g -flto -c vendor/acme.c -o bitcode.o
expect "LLVM bitcode" 2 "it is LLVM bitcode, which holds no DWARF" ctdc lock bitcode.o
