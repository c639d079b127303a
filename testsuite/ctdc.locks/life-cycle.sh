# A lock is made, enforced, verified, brought up to date and compared.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >first.h <<'EOF'
#include <stdio.h>
#include <time.h>
enum mode { MODE_READ, MODE_WRITE, MODE_COUNT };
typedef struct { int x, y; } point_t;
struct config { point_t origin; enum mode mode; int spare; struct timespec at; FILE *log; };
struct unrelated { int a; };
EOF
edit() { sed "$@" first.h >acme.h; }
build() { plugin_cc -fsyntax-only -include abi.h "$@" -xc acme.h; }
edit ''

expect "a first lock" 0 "abi.h: 4 types locked for" ctdc lock -o abi.h acme.h
cp abi.h first-abi.h
expect "names and extents stand for other types" 0 '"origin: typedef struct point_t (size 8, align 4) at 0;"
"at: struct (size 16, align 8) at 16;"
"log: struct _IO_FILE * at 32;"' cat abi.h
check "standard output gets the same" cmp abi.h <(ctdc lock acme.h)
expect "it is enforced in silence" 0 "" build -std=c11 -pedantic -Wall -Wextra -include abi.h
expect "it vanishes without the plugin" 0 "" plain_cc -fsyntax-only -include abi.h -xc acme.h
expect "unless that is required" 1 "not loaded" \
    plain_cc -fsyntax-only -DCTDC_REQUIRE_PLUGIN -include abi.h -xc acme.h
touch -d 2001-01-01 abi.h
expect "locking again changes nothing" 0 "as before" ctdc lock -o abi.h acme.h
check "not even the time" [ abi.h -ot first.h ]

edit 's/int x, y;/int y, x;/'
expect "drift is an error at its line" 1 "acme.h:4:25: error: 'point_t' breaks its lock (layout): field 'x' is at offset 4, expected 0 [ctdc-offset]
abi.h:$(grep -n '^"typedef struct point_t' abi.h | cut -d: -f1): note: locked here" build -include abi.h
check "once, and only for that type" [ "$(grep -c error: <<<"$output")" = 2 ]
expect "--verify agrees" 1 "acme.h:4:25: error: 'point_t' breaks its lock" ctdc lock --verify -o abi.h acme.h
expect "an update refuses it" 1 "pass --accept NAME" ctdc lock -o abi.h acme.h
expect "also when another type is accepted" 1 "1 type broke" ctdc lock -o abi.h acme.h --accept config
check "and writes nothing" cmp abi.h first-abi.h
expect "--accept must name a type" 2 "--accept 'piont*' matches no type" ctdc lock -o abi.h acme.h --accept 'piont*'
expect "--accept records it" 0 "changed: point_t" ctdc lock -o abi.h acme.h --accept 'point*'
expect "diff sees the break" 1 "field 'x' is at offset 4, expected 0
broken: point_t" ctdc diff first-abi.h abi.h
expect "and nothing in a lock against itself" 0 "" ctdc diff abi.h abi.h

cp first-abi.h abi.h
edit '/unrelated/d'
expect "a compile cannot miss a type" 0 "" build
expect "--verify does" 1 "'struct unrelated' breaks its lock (layout): the type was removed or renamed [ctdc-missing]" \
    ctdc lock --verify -o abi.h acme.h
expect "a removal is accepted by name" 0 "removed: struct unrelated" ctdc lock -o abi.h acme.h --accept 'struct unrelated'

cp first-abi.h abi.h
edit 's/typedef struct {/typedef struct point {/'
expect "a new tag is no drift" 0 "" build
expect "and the lock keeps its name" 0 "as before" ctdc lock -o abi.h acme.h

edit 's/MODE_COUNT/MODE_APPEND, &/; s/int spare/short more, less/; s/int a; };/int b; }; struct added { int z; };/'
expect "three changes that need rules" 1 "enumerator 'MODE_COUNT' is 3, expected 2
missing field 'spare'
missing field 'a'" build
sed -i -e '/^"enum mode/s/layout/&, ignore(MODE_COUNT)/' -e '/^"struct config/s/layout/&, reserved(spare)/' \
    -e '/^"struct unrelated/s/layout/&, rename(b=a)/' -e '2s|/\*|/* Our own words.|' abi.h
cp abi.h edited-abi.h
expect "edited rules allow them" 0 "" build
expect "an update records them" 0 "added: struct added
changed: enum mode" ctdc lock -o abi.h acme.h
expect "keeps the comment and what still names something" 0 'Our own words.
rule layout, ignore(MODE_COUNT) {
"struct config (size 40, align 8) rule layout {"
"struct unrelated (size 4, align 4) rule layout {"' cat abi.h
expect "and diff finds them compatible" 0 "changed: struct config
added: struct added" ctdc diff edited-abi.h abi.h

edit ''
expect "--only writes out what it passes over" 0 '"origin: struct (size 8, align 4) {"' ctdc lock --only 'conf*' acme.h
check "and locks nothing else" lacks unrelated
expect "--except keeps only the extent" 0 '"origin: struct (size 8, align 4) at 0;"' ctdc lock --except point_t acme.h
expect "--policy keeps an option where it applies" 0 '"struct config (size 40, align 8) rule layout_prefix, reserved(spare) {"
"struct unrelated (size 4, align 4) rule layout_prefix {"' ctdc lock --policy 'layout_prefix, reserved(spare)' acme.h
expect "which must be somewhere" 2 "reserved(sparr) applies to no type" ctdc lock --policy 'layout, reserved(sparr)' acme.h
echo 'struct holed { char a; int b; };' >holed.h
expect "a type must pass its own rule" 1 "[ctdc-padding]" ctdc lock -o holed-abi.h --policy 'layout, no_padding' holed.h
check "or nothing is written" [ ! -e holed-abi.h ]
echo '#include <time.h>' >system.h
expect "a lock of no types" 2 "would hold no types" ctdc lock system.h
expect "--system" 0 '"struct tm (size' ctdc lock --system system.h
