# No option makes the plugin crash or miss drift. This tries those for debug information and for the
# preprocessor. With CTDC_ALL_OPTIONS set it tries all that the compiler lists, which takes minutes.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

options=(-g1 -g3 -ggdb3 "-g3 -gdwarf-2" "-g3 -gdwarf-4 -gstrict-dwarf" "-g3 -gsplit-dwarf" "-g3 -flto"
    "-g3 -xc++" "-g3 -save-temps" "-g3 -no-integrated-cpp" "-g -fdebug-types-section"
    "-g -fno-eliminate-unused-debug-types" -fcompare-debug "-save-temps -dD" "-save-temps -dI"
    "-save-temps -C" "-save-temps -CC" "-save-temps -fdirectives-only" "-save-temps -fpch-preprocess"
    -MD -H -undef -Wunused-macros -Wsystem-headers -fworking-directory)
# A GCC that was built without iconv has no such option.
if plain_cc -fexec-charset=ISO-8859-1 -fsyntax-only -xc /dev/null 2>/dev/null; then
    options+=(-fexec-charset=ISO-8859-1)
fi

# An option that lists its values is tried with each, and any other that takes one with 1. Of the
# two that are left out, one breaks the message into lines, and one really changes the layouts.
all_options() {
    { $TARGET_CC --help=common --help=c && $TARGET_CC --help=optimizers; } | awk '/^  -[a-zA-Z]/ {
        name = values = $1
        sub(/[[<].*/, "", name)
        if (name !~ /=$/) print name
        else if (values !~ /\|/) print name 1
        else for (n = split(substr(values, length(name) + 2), value, /[]|>]/); --n;) print name value[n]
    }' | sort -u | grep -vE '^-(fmessage-length=1|fsso-struct=big-endian)$'
}
[ -z "${CTDC_ALL_OPTIONS-}" ] || mapfile -t -O ${#options[@]} options < <(all_options)

# tolerates OPTION...: the result is right, or else the compiler alone makes no object either.
tolerates() {
    local drift
    drift=$(plugin_cc -include abi.h -c main.c -DDRIFT=2 "$@" 2>&1)
    [[ $drift == *"${drift_messages[2]}"* ]] &&
        plugin_cc -include abi.h -c main.c checks.c "$@" >/dev/null 2>&1 && return
    echo "$drift" | head -n 3
    rm -f checks.o
    [ -n "${CTDC_ALL_OPTIONS-}" ] && [[ $drift != *"internal compiler error"* ]] &&
        ! { plain_cc -c checks.c "$@" >/dev/null 2>&1 && nm checks.o 2>&1 | grep -q send_all; }
}
for option in "${options[@]}"; do
    # shellcheck disable=SC2086 # several flags
    check "$option" tolerates $option
done

expect "-g3 still records the file's own macros" 0 "" plugin_cc -g3 -c checks.c
expect "such as DRIFT" 0 "DRIFT 0" readelf --debug-dump=macro checks.o
expect "-dM lists the plugin's macro" 0 "#define __CTDC__ 1" plugin_cc -E -dM -xc /dev/null
