# For scripts that run ctdc validate on the struct `row`.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

row_has() { printf '#include <ctdc.h>\n#include <stdint.h>\nstruct row { %s };\n' "$1" >row.h; }
validate() { ctdc validate row.h row "$@"; }

# splits NAME STATUS MESSAGES GOOD FILE TEXT [OPTION]...: a FILE of TEXT gives these good rows.
splits() {
    local good=good.${5##*.}
    printf '%b' "$6" >"$5"
    rm -f "$good"
    expect "$1" "$2" "$3" validate "$5" --good "$good" "${@:7}"
    holds "$1: the good rows" "$good" "$4"
}
