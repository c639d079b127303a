# The names by which a lock knows types and enumerators.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >first.h <<'EOF'
typedef struct { long words[2]; } state[1];
typedef struct { int fd; } *handle;
typedef state other_state;
struct session { state saved; handle open; };
enum access { ALLOW_READ, ALLOW_WRITE };
EOF
edit() { sed "$@" first.h >acme.h; }
build() { plugin_cc -fsyntax-only -include abi.h -xc acme.h; }
build_cxx() { TARGET_CC=${TARGET_CXX:?} plugin_cc -fsyntax-only -include abi.h -xc++ acme.h; }
verify() { ctdc lock --verify -o abi.h acme.h; }
edit ''
expect "an unnamed struct is locked by the typedef that leads to it" 0 "4 types locked" ctdc lock -o abi.h acme.h
expect "with the way to it" 0 '"typedef struct handle* (size 4, align 4) rule layout {"
"typedef struct state[1] (size' cat abi.h
cp abi.h first-abi.h
expect "it compiles" 0 "" build
expect "in C++ too" 0 "" build_cxx
check "C++ makes the same lock" cmp abi.h <(ctdc lock acme.h -- -xc++)
expect "and verifies" 0 "0 broken" verify

edit -e 's/words\[2\]/words[9]/' -e 's/int fd/long fd/' -e /session/d
expect "drift behind an array or a pointer" 1 "'state[1]' breaks its lock (layout): field 'words' is
'handle*' breaks its lock (layout): field 'fd' is" build
expect "in C++ too" 1 "'state[1]' breaks its lock
'handle*' breaks its lock" build_cxx
expect "--accept takes either spelling" 0 "changed: state[1]" \
    ctdc lock -o abi.h acme.h --accept state --accept 'handle*' --accept session
cp first-abi.h abi.h
edit -e 's/state\[1\]/state[2]/' -e /session/d
expect "another length is another name" 1 "'state[1]' breaks its lock (layout): the type was removed or renamed" verify

edit 's/ALLOW_/DENY_/g'
expect "enumerators keep their prefix" 1 "missing enumerator 'ALLOW_READ' (0)" build
expect "--verify agrees" 1 "missing enumerator 'ALLOW_READ' (0)" verify
ctdc lock acme.h >new-abi.h
expect "and so does diff" 1 "missing enumerator 'ALLOW_READ' (0)" ctdc diff abi.h new-abi.h

edit 's/ALLOW_WRITE/ALLOW_MODIFY/'
sed -i '/^"enum access/s/rule layout/&, rename(ALLOW_MODIFY=ALLOW_WRITE)/' abi.h
expect "a renamed enumerator" 0 "" build
expect "is recorded" 0 "changed: enum access" ctdc lock -o abi.h acme.h
expect "and its option is dropped" 0 '"enum access (size 4, align 4) rule layout {"' cat abi.h

echo 'typedef struct { int x; } grid[2][3]; typedef struct { int x; } *rows[4];
typedef struct { int x; } rest[]; typedef struct { int x; } none[0]; typedef struct {} hollow[3];' >ways.h
expect "each step of the way is spelt" 0 "struct grid[2][3] (
struct rows[4]* (
struct rest[] (
struct none[0] (
struct hollow[3] (" ctdc lock ways.h
