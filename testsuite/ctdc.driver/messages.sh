# The form of diagnostics, and the plugin's arguments.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >row.c <<'EOF'
#include <ctdc.h>
struct customer { long amount; };
struct CTDC_CONTRACT(struct customer, backward) row {
    long amt;
};
EOF
expect "a likely rename gets a fix-it" 1 'fix-it:"row.c":{4:10-4:13}:"amount"' \
    plugin_cc -fsyntax-only -fdiagnostics-parseable-fixits row.c
expect "the caret is under the name" 1 "    4 |     long amt;
      |          ^~~
      |          amount" plugin_cc -fsyntax-only -fdiagnostics-show-caret \
    -fdiagnostics-show-line-numbers row.c
expect "colour" 1 $'\e[01;31m' plugin_cc -fsyntax-only -fdiagnostics-color=always row.c

echo 'int x;' >empty.c
expect "an unknown argument" 1 "unknown plugin argument 'loud'; the only one is -fplugin-arg-ctdc-warn [ctdc-usage]" \
    plugin_cc -fsyntax-only -fplugin-arg-ctdc-loud empty.c
check "and it is the only error" [ "$(grep -c error: <<<"$output")" = 1 ]
expect "an argument that takes no value" 1 "unknown plugin argument 'warn=0'" \
    plugin_cc -fsyntax-only -fplugin-arg-ctdc-warn=0 empty.c

{
    echo "#include <ctdc.h>"
    echo "struct c { $(printf 'int f%d; ' {1..25}) };"
    echo "struct CTDC_CONTRACT(struct c, exact) p { $(printf 'char f%d; ' {1..25}) };"
} >many.c
expect "findings past twenty are counted" 1 "field 'f20' is char
5 more findings are not shown" plugin_cc -fsyntax-only many.c
check "and not listed" lacks "'f21'"
expect "-fmax-errors" 1 "field 'f2' is char" plugin_cc -fsyntax-only -fmax-errors=2 many.c
check "stops the list" lacks "'f3'"
