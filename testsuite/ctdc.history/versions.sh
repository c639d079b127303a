# A stored struct may change only when its number rises, and the lock keeps each layout.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >settings.h <<'EOF'
#include <ctdc.h>
#include <stdint.h>
#ifndef NUMBER
#define NUMBER 2
#endif
#ifndef GAIN
#define GAIN uint8_t p, i
#endif
#ifndef RATE
#define RATE uint16_t rate CTDC_RANGE(1, 500)
#endif
#ifndef MODES
#define MODES MODE_OFF, MODE_ON
#endif
typedef uint16_t be16, le16;
enum mode { MODES };
struct gain { GAIN; };
typedef struct settings { struct gain gains[2]; RATE; enum mode mode; } settings_t;
struct other { int id; };
#define REGISTER(type, name, version) extern type name; CTDC_VERSIONED(type, version)
REGISTER(struct settings, settings, NUMBER + 0);
EOF
compile() { plugin_cc -Wall -Wextra -pedantic -fsyntax-only -include s.lock.h -xc settings.h "$@"; }
lock() { ctdc lock -o s.lock.h settings.h "$@"; }
swapped='-DGAIN=uint8_t i, p'

expect "the mark vanishes without the plugin" 0 "" plain_cc -std=c99 -Wall -pedantic -fsyntax-only -xc settings.h
expect "the first version is recorded" 0 "struct settings@2
2 types locked" lock
check "and what it embeds has no entry" [ "$(grep -c '^"\(struct\|enum\)' s.lock.h)" -eq 1 ]
expect "it holds" 0 "" compile
expect "in C++ too" 0 "" compile -xc++ settings.h
expect "a change stops the compile" 1 "'struct settings' breaks its lock (version 2): field 'rate' is int16, expected uint16; raise its version [ctdc-type]
its version is given here" compile '-DRATE=int16_t rate'
expect "so does one in an embedded struct" 1 "field 'gains[].p' is at offset 1, expected 0
raise its version" compile "$swapped"
expect "or in an enum" 1 "enumerator 'MODE_OFF' is 1, expected 0" compile -DMODES=MODE_ON,MODE_OFF
expect "or a field in a hole" 1 "extra field 'more'" compile '-DRATE=uint16_t rate, more'
expect "a new enumerator at the end changes no byte" 0 "" compile -DMODES=MODE_OFF,MODE_ON,MODE_AUTO
expect "nor does a value rule or a default" 0 "" compile '-DRATE=uint16_t rate CTDC_DEFAULT(900)'
expect "nor a rename that is marked" 0 "" compile '-DRATE=uint16_t hertz CTDC_FORMER_NAME("rate")'
expect "one that is not marked could be another field" 1 "missing field 'rate'" compile '-DRATE=uint16_t hertz'
expect "a higher number passes" 0 "" compile "$swapped" -DNUMBER=3
expect "a lower one fails" 1 "settings.h:21:
its version went down to 1; a version can only rise [ctdc-version]" compile -DNUMBER=1

cp s.lock.h first.lock.h
expect "the command refuses a change too" 1 "raise its version
s.lock.h was not changed" lock -- "$swapped"
expect "and --accept does not overwrite a version" 1 "raise its version" lock --accept settings -- "$swapped"
expect "--verify refuses it" 1 "raise its version" lock --verify -- "$swapped"
expect "--verify says what is not on record" 0 "'struct settings@3', which 'ctdc lock' has yet to record" lock --verify -- "$swapped" -DNUMBER=3
expect "and --current fails for that" 1 "out of date" lock --verify --current -- "$swapped" -DNUMBER=3
sed '/^REGISTER/d' settings.h >unmarked.h
expect "a mark that is gone is noticed" 1 "these files lack its CTDC_VERSIONED" ctdc lock -o s.lock.h unmarked.h
check "none of that touched the lock" cmp s.lock.h first.lock.h
third=("$swapped" -DNUMBER=3 '-DRATE=be16 rate')
expect "a higher number is recorded with no --accept" 0 "struct settings@3" lock -- "${third[@]}"
check "beside the earlier one" [ "$(grep -c '"version [23] of struct settings' s.lock.h)" -eq 2 ]
expect "a second run changes nothing" 0 "as before" lock -- "${third[@]}"
expect "the earlier one is now too low" 1 "went down to 2" compile
expect "a named byte order counts" 1 "raise its version" compile "$swapped" -DNUMBER=3 '-DRATE=le16 rate'
cp s.lock.h both.lock.h
expect "--except takes no version" 0 "1 type locked" lock --except settings_t --except gain --except mode
check "and leaves the history alone" cmp both.lock.h <(sed '/^"settings {"/,/^$/d' s.lock.h)
expect "which a later run still checks" 1 "went down to 2" lock --verify

expect "diff takes a new version" 0 "struct settings@3" ctdc diff first.lock.h s.lock.h
expect "but not a lost one" 1 "this version is gone, and was not retired" ctdc diff s.lock.h first.lock.h
sed 's/rate: uint16/rate: int16/' first.lock.h >edited.lock.h
expect "nor a changed one" 1 "field 'rate' is int16" ctdc diff first.lock.h edited.lock.h
expect "--retire needs a version that is there" 2 "matches no version" lock --retire settings@7 -- "${third[@]}"
expect "a version is retired by name" 0 "struct settings@2" lock --retire settings_t@2 --reason 'never shipped' -- "${third[@]}"
check "the lock says so, and has only the other" [ "$(grep -c "\"version . of\|retired 'struct settings@2' 'never shipped'" s.lock.h)" -eq 2 ]
expect "diff takes that" 0 "struct settings@2" ctdc diff first.lock.h s.lock.h
expect "retiring today's records it afresh" 0 "struct settings@3" lock --retire settings@3 -- -DNUMBER=3
expect "and that holds" 0 "" compile -DNUMBER=3

sed -i 's/rule layout, endian_typedefs/&, ignore(MODE_ON)/' s.lock.h
expect "a version's rule can be edited" 0 "" compile -DNUMBER=3 -DMODES=MODE_OFF,MODE_IDLE,MODE_ON
lock -- -DNUMBER=4 >/dev/null
check "and the next version has it too" [ "$(grep -c 'ignore(MODE_ON)' s.lock.h)" -eq 2 ]
sed -i 's/version 4 of/version 3 of/' s.lock.h
expect "a number that is there twice is damage" 1 "version 3 is there twice" compile -DNUMBER=3

cp first.lock.h s.lock.h
expect "a number that was never recorded is named" 0 "any version between struct settings@2 and 4" lock -- -DNUMBER=4
expect "but not the next" 0 "struct settings@5" lock -- -DNUMBER=5
check "which skips none" lacks "any version"

cp first.lock.h s.lock.h
{ cat settings.h && echo 'struct packet { struct gain gain; };'; } >shared.h
ctdc lock -o s.lock.h shared.h >/dev/null
expect "another struct that embeds a part is still held" 1 "'struct packet' breaks its lock (layout): field 'gain.p'" \
    plugin_cc -fsyntax-only -include s.lock.h -xc shared.h "$swapped" -DNUMBER=3

rm s.lock.h
ctdc lock -o s.lock.h unmarked.h >/dev/null
cp s.lock.h plain.lock.h
expect "a locked type can gain the mark" 0 "struct settings@2" lock
expect "which is no break" 0 "struct settings@2" ctdc diff plain.lock.h s.lock.h
expect "and then it may change" 0 "" compile "$swapped" -DNUMBER=3

rm s.lock.h
expect "--versioned takes nothing else" 0 "1 type locked" lock --versioned
expect "in later runs too" 0 "1 type locked for" lock
expect "every --only that matches nothing is named" 2 "--only 'a', 'b*' and 'c' match no type" lock --only a --only 'b*' --only other --only c

echo '#include "settings.h"' | tee a.c >b.c
printf '[{"directory": "%s", "file": "a.c", "command": "%s -I%s -c a.c"}, {"directory": "%s", "file": "b.c", "command": "%s -I%s -c b.c"}]' \
    "$PWD" "$TARGET_CC" "$top_srcdir/include" "$PWD" "$TARGET_CC" "$top_srcdir/include" >compile_commands.json
expect "a build tree has the same versions" 0 "1 type verified" ctdc lock --verify --current -o s.lock.h -p .

cat >twice.h <<'EOF'
#include <ctdc.h>
typedef struct { FIELD; } port_t, left_t, right_t;
CTDC_VERSIONED(LEFT, 1 + RAISE);
CTDC_VERSIONED(RIGHT, 5);
EOF
twice=('-DFIELD=int pin' -DRAISE=0)
expect "a type with two numbers is named as not checked" 0 "the versions of 'port_t', which has both 1 and 5" \
    ctdc lock -o one.lock.h twice.h -- "${twice[@]}" -DLEFT=port_t -DRIGHT=port_t
twice+=(-DLEFT=left_t -DRIGHT=right_t -w)
expect "a typedef for each gives two histories" 0 "left_t@1
right_t@5" ctdc lock -o two.lock.h twice.h -- "${twice[@]}"
expect "and both must rise" 1 "'right_t' breaks its lock (version 5)" \
    plugin_cc -fsyntax-only -include two.lock.h twice.h "${twice[@]}" '-DFIELD=char pin' -DRAISE=1
check "while the one that did passes" lacks "'left_t'"

misuse() { printf '#include "settings.h"\nint n;\n%s\n' "$1" | plugin_cc -fsyntax-only -I. -xc -; }
expect "a number is constant" 1 "needs a constant whole number" misuse 'CTDC_VERSIONED(struct other, n);'
expect "and not negative" 1 "needs a constant whole number" misuse 'CTDC_VERSIONED(struct other, -1);'
expect "a type is a struct" 1 "needs a named struct or union" misuse 'CTDC_VERSIONED(int, 1);'
expect "that a lock can see" 1 "outside any function" misuse 'void f(void) { struct local { int a; }; CTDC_VERSIONED(struct local, 1); }'
