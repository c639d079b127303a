# One lock has a section for each value of the macros that it names.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >board.h <<'EOF'
#ifndef MOTORS
#define MOTORS (4U)
#endif
#ifdef BIG_BOARD
#define USE_GPS
#endif
EOF
cat >settings.h <<'EOF'
#include "board.h"
struct settings {
    char trim[MOTORS];
#ifdef USE_GPS
    int home;
#endif
#ifdef DRIFT
    char more;
#endif
};
EOF
lock() { ctdc lock -o s.lock.h settings.h "$@"; }
compile() { plugin_cc -Wundef -Werror -c -include board.h -include s.lock.h -xc settings.h "$@"; }

expect "a section has the values after the files" 0 " with MOTORS=4 !USE_GPS" lock --config USE_GPS --config MOTORS
expect "a later run knows the macros" 0 " with MOTORS=4 USE_GPS=0" lock -- -DBIG_BOARD
expect "a value picks a section too" 0 " with MOTORS=8 USE_GPS=1" lock -- -DMOTORS=0x8 -DUSE_GPS
for flags in "" -DBIG_BOARD "-DMOTORS=8 -DUSE_GPS -save-temps"; do
    # shellcheck disable=SC2086 # several flags
    expect "'$flags' holds" 0 "" compile $flags
    # shellcheck disable=SC2086
    expect "'$flags' catches drift" 1 "extra field 'more'" compile $flags -DDRIFT
done
expect "another configuration is an error" 1 "no section for the target
MOTORS, USE_GPS" compile -DMOTORS=6
expect "so is a macro that comes too late" 1 "picks its section by USE_GPS, which is defined after it" \
    plugin_cc -c -DMOTORS=4 -DBIG_BOARD -include s.lock.h -xc settings.h
expect "--verify takes its own section" 0 "USE_GPS=0, 0 broken" lock --verify -- -DBIG_BOARD
expect "a value is an integer" 2 "the macro MOTORS is 'sizeofint'" lock -- '-DMOTORS=sizeof(int)'
expect "--config takes only a name" 2 "give its value after '--'" lock --config A=1
expect "show picks a section by the flags" 0 "12 bytes" ctdc show s.lock.h settings -- -DMOTORS=8 -DUSE_GPS
expect "or by its name" 0 "8 bytes" ctdc show --target USE_GPS=0 s.lock.h settings
expect "which must be one section's" 2 "more than one section" ctdc show --target MOTORS=4 s.lock.h settings

rm s.lock.h
lock --portable >/dev/null
cp s.lock.h before
expect "a new macro does not hide a break" 1 "extra field 'home'
name a new macro first" lock --config USE_GPS -- -DUSE_GPS
check "and the lock is as it was" cmp s.lock.h before
expect "with the old flags it names the old section" 0 "locked for portable with !USE_GPS" lock --config USE_GPS
expect "and then another can join it" 0 "locked for portable with USE_GPS=1" lock -- -DUSE_GPS
expect "a portable section holds" 0 "" compile -DUSE_GPS
expect "and catches drift" 1 "extra field 'more'" compile -DDRIFT

printf '[{"directory": "%s", "file": "a.c", "command": "%s -DUSE_GPS -c a.c"}]' "$PWD" "$TARGET_CC" >compile_commands.json
echo '#include "settings.h"' >a.c
expect "a build tree says its configuration" 0 "verified for portable with USE_GPS=1" ctdc lock --verify -o s.lock.h -p .

rm s.lock.h
lock --interface --config USE_GPS >/dev/null
lock -- -DUSE_GPS >/dev/null
expect "the gate takes the section of its configuration" 0 "0 binary breaks" ctdc breaking --against s.lock.h settings.h -- -DUSE_GPS
expect "and is held to it" 1 "field 'more'" ctdc breaking --against s.lock.h settings.h -- -DUSE_GPS -DDRIFT
