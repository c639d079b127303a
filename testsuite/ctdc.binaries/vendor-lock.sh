# A lock from a library stops a compile whose flags give a public type another layout, and no other.
# shellcheck source=testsuite/ctdc.binaries/acme.bash
. "${top_srcdir:?}/testsuite/ctdc.binaries/acme.bash"

consume() { plugin_cc -fsyntax-only -Ivendor -include vendor.lock.h "$@"; }

# mismatch FLAG TEXT [SHARED_FLAG]: the flag is on one side only, and then on both.
mismatch() {
    local flag=$1 text=$2
    shift 2
    for kind in '' --interface; do
        rm -f vendor.lock.h
        library libacme.so "$flag" "$@"
        ctdc lock $kind -o vendor.lock.h libacme.so >/dev/null
        [ -z "$kind" ] || text="binary break in"
        expect "$flag $kind: the consumer's compile stops" 1 "$text" consume "$@" app/app.c
        expect "$flag $kind: with the flag it passes" 0 "" consume "$flag" "$@" app/app.c
    done
}
mismatch -DACME_IPV6 "'address6'"
mismatch -fshort-enums "'mode'"
mismatch -fpack-struct "'mode'"

library libacme.so
rm vendor.lock.h
expect "the public types are locked" 0 "4 types locked" ctdc lock -o vendor.lock.h libacme.so
check "what a source file defines is not" test "$(grep -c 'struct node\|"struct acme ' vendor.lock.h)" = 0
check "nor is an alignment made up" test "$(grep -c align vendor.lock.h)" = 0
expect "a flag on the consumer's side stops it too" 1 "'struct acme_retry' breaks its lock
'struct acme_options' breaks its lock" consume -fpack-struct app/app.c
expect "so it does where only the header is compiled" 1 "extra field 'address6'" consume -DACME_IPV6 -xc vendor/acme.h
sed 's/int port/long port/' vendor/acme.h >renamed.h
expect "and through a copy of the header with another name" 1 "field 'port' is int64" consume -xc renamed.h
echo 'struct acme_options { int mine; }; struct list { char c; };' >own.c
expect "a file that never meets the library may use its tags" 0 "" consume own.c
expect "also in a header of the name of a private one" 0 "" consume -xc app/private.h
expect "the vendor's own files are held to all of it" 1 "'struct list' breaks" consume -fpack-struct vendor/acme.c

expect "the same library verifies" 0 "0 broken" ctdc lock --verify -o vendor.lock.h libacme.so
expect "locking it again changes nothing" 0 "as before" ctdc lock -o vendor.lock.h libacme.so
library libnew.so -DACME_IPV6
expect "another build does not" 1 "extra field 'address6'" ctdc lock --verify -o vendor.lock.h libnew.so
expect "diff takes two binaries" 1 "vendor/acme.h:8:19: error: binary break in 'struct acme_options': field 'address6' is new" ctdc diff libacme.so libnew.so
expect "it takes --except" 0 "0 binary breaks" ctdc diff --except acme_options libacme.so libnew.so
expect "and --idiom" 0 "0 binary breaks" ctdc diff --idiom 'opaque struct acme_options' libacme.so libnew.so
expect "but only for an interface" 2 "--except needs an interface" ctdc diff --except acme_options vendor.lock.h libnew.so
echo 'typedef enum { RED, GREEN } Colour;' >colour.h
echo 'int green(void) { return GREEN; }' >green.c && echo 'int paint(Colour c) { return c; }' >paint.c
plain_cc -g -shared -fPIC -include colour.h green.c paint.c -o colour.so
expect "an enum that one unit has without its typedef" 0 "0 binary breaks" ctdc diff colour.so colour.so
expect "or a lock and a binary" 1 "broken: struct acme_options" ctdc diff vendor.lock.h libnew.so
expect "which may agree" 0 "" ctdc diff vendor.lock.h libacme.so
expect "the header keeps the lock, though it lacks the private types" 0 "3 types verified
Not checked: 'struct list'" ctdc lock --verify -o vendor.lock.h vendor/acme.h
expect "--only takes a private type" 0 '"struct node (size 8)' ctdc lock --only node libacme.so

expect "an interface lock says what DWARF lacks" 0 "macros" ctdc lock --interface -o api.lock.h libacme.so
expect "it has the exported functions and variables" 0 "acme_open
acme_errors
ACME_SAFE" cat api.lock.h
sed 's/void \*value/long size, &/' vendor/acme.h >app/acme.h
expect "and stops a stale prototype" 1 "acme_set" plugin_cc -fsyntax-only -include api.lock.h -xc app/acme.h
rm app/acme.h

cat vendor/{acme.h,private.h} >amalgamated.c
grep -v '#include' vendor/acme.c >>amalgamated.c
plain_cc -g -shared -fPIC -DACME_IPV6 amalgamated.c -o libone.so
rm vendor.lock.h
ctdc lock -o vendor.lock.h libone.so >/dev/null
expect "a library of one file is held to its header" 1 "missing field 'address6'" consume app/app.c
expect "and its private types bind nobody" 0 "" consume -DACME_IPV6 app/app.c

cat >marked.h <<'EOF'
#include <ctdc.h>
struct marked {
    int id CTDC_NAME("key") CTDC_RANGE(1, 9);
    const char *note CTDC_OPTIONAL;
    int *items CTDC_COUNTED_BY(count), count;
    char done CTDC_BOOLEAN, spare[3] CTDC_RESERVED;
    unsigned low : 3, : 5;
};
struct priced { CTDC_DECIMAL(9, 2) price; };
struct __attribute__((scalar_storage_order("big-endian"))) ordered { int a[2]; unsigned b : 3, c : 9; };
EOF
echo 'struct marked m; struct priced p; struct ordered o;' >marked.c
plain_cc -g -c -include marked.h marked.c
expect "what DWARF misdescribes is left out" 0 "Not checked: 'struct priced'" ctdc lock -o marked.lock.h marked.o
expect "marks are unknown to a lock from DWARF" 0 "" plugin_cc -fsyntax-only -include marked.lock.h -include marked.h marked.c
sed -i 's/int id/unsigned id/' marked.h
expect "though a marked field is held" 1 "field 'id' is uint32" plugin_cc -fsyntax-only -include marked.lock.h -include marked.h marked.c
sed -i 's/unsigned id/int id/' marked.h
ctdc lock -o header.lock.h --except priced marked.h >/dev/null
expect "and DWARF is not held to the marks of a lock" 0 "0 broken" ctdc lock --verify -o header.lock.h marked.o

cat >either.h <<'EOF'
typedef union { int *number; char *text; } either __attribute__((transparent_union));
enum state { COPY = 7 };
int put(either value, enum state state);
EOF
echo 'int put(either value, enum state state) { return *value.number + state; }' | plain_cc -g -c -include either.h -xc - -o either.o
ctdc lock --interface -o either.lock.h either.o >/dev/null
echo '#define COPY 1' >own.h
expect "a transparent union, and a program's own macro" 0 "" plugin_cc -fsyntax-only -include either.lock.h -include either.h -xc own.h

needs "-m32" plain_cc -m32 -fsyntax-only -xc vendor/acme.h
mismatch -D_FILE_OFFSET_BITS=64 "'limit'" -m32
