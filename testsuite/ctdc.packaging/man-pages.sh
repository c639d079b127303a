# The manual pages keep up with the command, the plugin and the headers.
# shellcheck shell=bash source=testsuite/ctdc.packaging/interface.bash
. "${top_srcdir:?}/testsuite/ctdc.packaging/interface.bash"
pages=$top_srcdir/doc/man

plain() { sed 's/\\-/-/g; s/\\f[BIR]/ /g' "$pages/$1"; }

# section PAGE HEADING: from that heading to the next of its own or a higher level.
section() { plain "$1" | sed -n "/^$2\$/,/^\\(\\.SH\\|${2%% *}\\) /p"; }

# The terms that a piece of a page defines.
terms() { sed -n '/^\.TP/{n;p}' | sed 's/^\.[BIR]* //'; }

# names WORDS TEXT: there are some words, and the text has each of them.
names() {
    local word status=0
    for word in $1; do
        grep -qwF -e "$word" <<<"$2" || { echo "missing: $word" && status=1; }
    done
    [ -n "$1" ] && return $status
}

check "ctdc(1) has a section for each command" \
    same "$(commands)" "$(plain ctdc.1 | sed -n 's/^\.SS ctdc //p')"
check "ctdc(1) has a synopsis for each command" names "$(commands)" "$(section ctdc.1 '.SH SYNOPSIS')"
for command in $(commands); do
    described=$(section ctdc.1 ".SS ctdc $command" | terms | grep -oE -- '-[a-zA-Z-]+')
    check "ctdc(1) describes the options of $command" same "$(options "$command")" "$described -h --help"
done
check "ctdc(1) describes the common options" \
    names "-h $(ctdc --help | grep -oE -- '--[a-z]+')" "$(section ctdc.1 '.SH OPTIONS' | terms)"

plugin_terms=$(plain ctdc-plugin.7 | terms)
check "ctdc-plugin(7) describes each policy" names "$(policies)" "$plugin_terms"
check "ctdc-plugin(7) describes each option of a rule" names "$(rule_options)" "$plugin_terms"
check "ctdc-plugin(7) describes each flag" names "$(
    plugin_cc -fplugin-arg-ctdc-qqqq -fsyntax-only -xc /dev/null 2>&1 | grep -oE -- '-fplugin-arg-[a-z-]+'
)" "$plugin_terms"
check "ctdc-plugin(7) names each macro" \
    names "$(sed -n 's/^#define \(CTDC_[A-Z_]*[A-Z]\)\b.*/\1/p' "$top_srcdir/include/ctdc.h")" \
    "$(plain ctdc-plugin.7)"

check "libctdc(3) names only what the headers have" \
    names "$(plain libctdc.3 | grep -oE '\b(ctdc|CTDC)_\w+')" "$(cat "$top_srcdir"/include/ctdc/*.h)"

needs groff groff --version
for page in "$pages"/*.[1-9]; do
    expect "${page##*/} formats with no warning" 0 "" groff -man -Tascii -ww -z "$page"
done
