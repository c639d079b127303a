# Sections for each target, portable locks, and flags that change layouts.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

build() { plugin_cc -fsyntax-only -include abi.h -xc acme.h "$@"; }
echo 'enum kind { ONE }; struct row { enum kind kind; long long id; };' >acme.h
ctdc lock -o abi.h acme.h >/dev/null
sed -i '/^"struct row/s/layout/&, ignore(ONE, kind)/; s/ONE, kind/kind/' abi.h

expect "-fshort-enums is named" 1 "-fshort-enums shrinks enums" build -fshort-enums
expect "-fpack-struct is named" 1 "packed by -fpack-struct" build -fpack-struct
expect "a target with no section" 1 "no section for the target x86-linux-32-little" build -m32
expect "cannot be verified" 2 "no section for the target" ctdc lock --verify -o abi.h acme.h -- -m32
expect "until it is added" 0 "locked for x86-linux-32-little" ctdc lock -o abi.h acme.h -- -m32
expect "with the edited rules" 0 '"struct row (size 12, align 4) rule layout, ignore(kind) {"
"struct row (size 16, align 8) rule layout, ignore(kind) {"' cat abi.h
expect "then both build" 0 "" build -m32
expect "and the first still does" 0 "" build
expect "x32 is a target of its own" 1 "x86_64-linux-32-little" build -mx32
expect "a portable section needs its own file" 2 "another file" ctdc lock --portable -o abi.h acme.h

rm abi.h
ctdc lock --portable -o abi.h acme.h >/dev/null
expect "a portable lock binds every target" 1 "field 'id' is at offset 4, expected 8" build -m32
echo 'struct row { int kind; int more; long long id; };' >acme.h
expect "it stays portable" 0 "locked for portable" ctdc lock -o abi.h acme.h --accept '*'
expect "and does not compare alignment" 0 "" build -m32
echo 'struct node { int id; struct node *next[2]; };' >linked.h
expect "it holds no pointer" 2 "cannot lock 'struct node': field 'next' is a pointer" ctdc lock --portable linked.h

printf '#include <sys/types.h>\nstruct file { off_t size; };\n' >acme.h
needs "the 32-bit C library's headers" plain_cc -m32 -fsyntax-only acme.h
rm abi.h
ctdc lock -o abi.h acme.h -- -m32 >/dev/null
expect "_FILE_OFFSET_BITS is named" 1 "field 'size' is int64, expected int32; the width of this typedef follows _FILE_OFFSET_BITS" \
    build -m32 -D_FILE_OFFSET_BITS=64

echo 'typedef unsigned short __be16, __le16; struct frame { ORDER port; };' >frame.h
expect "a portable lock says what it leaves out" 0 "Not checked: macros and unnamed enums" \
    ctdc lock --portable -o frame.lock.h frame.h -- -DORDER=__be16
frame() { plugin_cc -fsyntax-only -include frame.lock.h -xc frame.h "$@"; }
expect "it holds the order that a typedef names" 1 "field 'port'
big-endian" frame -DORDER=__le16
expect "with which a plain integer agrees" 0 "" frame -DORDER='unsigned short'
