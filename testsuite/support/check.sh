# Assertions for test scripts, which start in an empty directory.
# shellcheck shell=bash
: "${top_srcdir:?}" "${top_builddir:?}" "${TARGET_CC:?}" "${CTDC_PLUGIN:?}" "${CTDC:?}"
export LC_ALL=C

# A command outside an assertion must succeed, or a mistyped assertion would be skipped. Where a
# failure is harmless, add `|| true`. A subshell answers with its own status, as $(grep -c) does.
failed_outside_assertion() {
    if [ "$BASH_SUBSHELL" -eq 0 ] || [ "$1" -eq 127 ]; then
        echo "FAIL: ${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: status $1 from $2" >&2
    fi
}
set -o errtrace
trap 'failed_outside_assertion $? "$BASH_COMMAND"' ERR

# The compiler with the plugin and the header, and the one without the plugin.
plugin_cc() { plain_cc -fplugin="$CTDC_PLUGIN" "$@"; }
plain_cc() { $TARGET_CC -I"$top_srcdir/include" -fdiagnostics-plain-output "$@"; }

# The ctdc command, with the compiler under test.
ctdc() { CC=$TARGET_CC "$CTDC" "$@"; }

# check NAME COMMAND...: the command succeeds.
check() {
    local name=$1
    shift
    if [ $# -gt 0 ] && "$@"; then echo "PASS: $name"; else echo "FAIL: $name"; fi
}

# expect NAME STATUS TEXT COMMAND...: the command exits with STATUS and prints each line of TEXT
# somewhere. An empty TEXT means that it prints nothing. What it printed stays in $output.
expect() {
    local name=$1 wanted=$2 text=$3 status=0 line verdict=PASS
    shift 3
    output=$("$@" 2>&1) || status=$?
    [ $# -gt 0 ] || verdict=FAIL
    [ "$status" -eq "$wanted" ] || verdict=FAIL
    [ -n "$text" ] || [ -z "$output" ] || verdict=FAIL
    while IFS= read -r line; do
        [[ $output == *"$line"* ]] || verdict=FAIL
    done <<<"$text"
    [ $verdict = PASS ] || printf 'wanted status %s and:\n%s\ngot status %s and:\n%s\n' \
        "$wanted" "$text" "$status" "$output"
    echo "$verdict: $name"
}

# lacks TEXT: the last `expect` did not print it.
lacks() { [[ $output != *"$1"* ]]; }

# needs WHAT COMMAND...: ends the script unless the command succeeds.
needs() {
    local what=$1
    shift
    "$@" >/dev/null 2>&1 && return
    echo "MISSING: $what"
    exit 0
}
