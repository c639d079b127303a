# A precompiled header keeps its checks, and one that was made without the plugin is not trusted.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

# The header is made under `warn`, so that only the compile that uses it can fail.
through_header() {
    local language=$1
    shift
    plugin_cc -w -fplugin-arg-ctdc-warn -x"$language-header" sample.h "$@" &&
        mv sample.h hidden.h &&
        plugin_cc -x"$language" -include sample.h -include abi.h "$@" rest.c rest-main.c -o program
    local status=$?
    mv hidden.h sample.h
    rm -f sample.h.gch
    return $status
}
sed 1d checks.c >rest.c
sed 1d main.c >rest-main.c
for language in c c++; do
    holds "a precompiled $language header" through_header $language
    check "and its program runs" ./program
done

plain_cc -DDRIFT=1 sample.h
expect "a header that was made without the plugin is read again" 1 "${drift_messages[1]}" \
    plugin_cc -DDRIFT=1 -c checks.c
plain_cc sample.h
expect "and builds if it conforms" 0 "" plugin_cc -c checks.c

echo 'struct __attribute__((ctdc_contract("later", "exact"))) early { int id; };' >raw.h
printf '#include "raw.h"\nstruct later { LATER id; };\n' >raw.c
expect "a contract may be defined after the header" 0 "" plugin_cc raw.h
expect "and is then checked" 1 "field 'id' is int32, expected char" plugin_cc -DLATER=char -c raw.c
expect "and then conforms" 0 "" plugin_cc -DLATER=int -c raw.c
plain_cc -w raw.h
expect "a raw attribute that was precompiled without the plugin" 1 "precompiled without the ctdc plugin" \
    plugin_cc -DLATER=char -c raw.c

echo 'struct locked { char bytes[SIZE]; };' >plain.h
echo 'int x;' >x.c
plain_cc -DSIZE=8 plain.h
expect "a lock checks types in a header of no contracts" 1 "${drift_messages[2]}" \
    plugin_cc -Winvalid-pch -DSIZE=8 -include plain.h -include abi.h -c x.c
plain_cc -DSIZE=4 plain.h
expect "and does not refuse it" 0 "" plugin_cc -Winvalid-pch -DSIZE=4 -include plain.h -include abi.h -c x.c
