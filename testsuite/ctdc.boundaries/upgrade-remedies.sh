# What stops an upgrade says what to do, and doing that works.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

# version NUMBER ENUMERATORS FIELDS
version() {
    printf '#include <ctdc.h>\nenum mode { %s };\nstruct s { enum mode mode; int wait; %s };\nCTDC_VERSIONED(struct s, %s);\n' \
        "$2" "$3" "$1" >s.h
}
# build OPTIONS [DECLARATIONS]
build() {
    printf '#include "s.h"\n%s\nint load(struct s *s, void *bytes, int size, int version)\n{ return CTDC_UPGRADE(s, bytes, size, version, backward%s); }\n' \
        "${2-}" "$1" >load.c
    plugin_cc -include s.lock.h -c load.c
}

version 1 'OFF, ECO' 'char reserved[4];'
ctdc lock --versioned -o s.lock.h s.h >/dev/null

version 2 'OFF, ECO' 'char reserved[4]; int count;'
expect "a new field" 1 "note: give a new field a CTDC_DEFAULT, or add the option 'keep'" build ''
expect "is kept" 0 "" build ', keep'
version 2 'OFF, LOW' 'char reserved[4];'
expect "an enumerator that is gone" 1 "note: pair an enumerator with its new name" build ''
expect "is renamed" 0 "" build ', rename(ECO=LOW)'
expect "or ignored" 0 "" build ', ignore(ECO)'
version 2 'OFF, ECO' 'char reserved[3];'
expect "spare room that shrinks" 1 "note: if a field only holds room for later, mark it CTDC_RESERVED" build ''
version 2 'OFF, ECO' 'char reserved[3] CTDC_RESERVED;'
expect "is reserved" 0 "" build ''

ctdc lock -o s.lock.h s.h >/dev/null
version 3 'OFF, ECO' 'char reserved[3] CTDC_RESERVED;'
function_for() {
    ctdc export --to c --at "$1" -o "s_v$1.h" s.lock.h s
    echo "#include \"s_v$1.h\"
static _Bool from_v$1(struct s *s, const struct s_v$1 *old) { return CTDC_CONVERT(s, old, backward); }
CTDC_UPGRADE_WITH(struct s, $1, from_v$1);"
}
# The field that it mends may be one that the older version lacks.
expect "a function may be for a later version alone" 0 "" build '' "$(function_for 2)"
