# Versions in git: filling a history from tags, and the release gate.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
needs git git --version

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
git init -q .
# settings NUMBER FIELDS [MORE]
settings() {
    printf '#include <ctdc.h>\n#define LAYOUT %s\nstruct gain { short p; %s };\nstruct settings { struct gain gain; };
int load(struct settings *settings);\nextern struct settings current;\n%s\n' "$1" "$2" "${3-}" >settings.h
}
release() { git add settings.h && git -c user.name=ctdc -c user.email=ctdc@example.org commit -qm "$1" && git tag "$1"; }
mark='CTDC_VERSIONED(struct settings, LAYOUT);'

settings 1 '' && release v1.0
settings 2 'short i;' && release v1.9
settings 2 'short i;' 'int save(void);' && release v1.10
settings 2 'int i;' && release forgot
settings 3 'short i, d;' "$mark" && release v2.0
settings 4 'short d, i;' "$mark"
lock() { ctdc lock -o s.lock.h settings.h "$@"; }

expect "tags from before the mark give their versions" 0 "struct settings@1
struct settings@2
struct settings@3
struct settings@4" lock --from 'v*'
expect "each has its own layout" 0 "version 2: 4 bytes" ctdc show --at 2 s.lock.h settings
expect "a second run changes nothing" 0 "as before" lock --from 'v*'
expect "a tag that forgot its number is refused" 2 "'forgot' has another layout for struct settings@2
'gain.i'" lock --from forgot
expect "a pattern must match" 2 "matches no tag" lock --from 'w*'
lock --retire settings@1 >/dev/null
expect "what was retired stays so" 0 "as before" lock --from v1.0

settings 4 'short d, i;' 'CTDC_VERSIONED(struct settings, 4);'
rm s.lock.h
expect "a number that a revision does not say is asked for" 2 "--only 'struct settings' --from v1.0=NUMBER" lock --from v1.0
expect "and can be given" 0 "struct settings@1" lock --from v1.0=1
settings 3 'short d, i;' "$mark"
rm s.lock.h
expect "today's number is held to the revision's layout" 1 "raise its version" lock --from v2.0

expect "the gate wants the number raised" 1 "'struct settings' breaks its lock (version 3): field 'gain.i' is at offset 4, expected 2; raise its version" \
    ctdc breaking --against v2.0 settings.h
check "and says nothing of a SONAME" lacks SONAME
settings 4 'short d, i, more;' "$mark"
expect "a higher number passes it" 0 "struct settings@4
0 binary breaks
Next release: minor." ctdc breaking --against v2.0 settings.h
check "with nothing of a SONAME either" lacks SONAME
settings 2 'short i, d;' "$mark"
expect "a lower one fails" 1 "went down to 2" ctdc breaking --against v2.0 settings.h
settings 3 'short i, d;'
expect "as does a mark that is gone" 1 "lack its CTDC_VERSIONED" ctdc breaking --against v2.0 settings.h
settings 3 'short i, d;' "$mark int tune(struct gain gain);" && release v2.1
settings 4 'short i, d, more;' "$mark int tune(struct gain gain);"
expect "a function that takes a part by value still breaks" 1 "binary break in 'tune'
SONAME must change" ctdc breaking --against v2.1 settings.h

rm -f s.lock.h
settings 3 'short i, d;' "$mark"
expect "the lock of an interface has versions too" 0 "struct settings@3" lock --interface
settings 3 'short d, i;' "$mark"
expect "a compile is held to them" 1 "raise its version" plugin_cc -fsyntax-only -include s.lock.h -xc settings.h
expect "and so is --verify" 1 "raise its version" lock --verify
expect "and the gate" 1 "raise its version" ctdc breaking --against s.lock.h settings.h
settings 4 'short d, i, more;' "$mark"
expect "a higher number compiles" 0 "" plugin_cc -fsyntax-only -include s.lock.h -xc settings.h
expect "and is recorded" 0 "struct settings@4" lock
