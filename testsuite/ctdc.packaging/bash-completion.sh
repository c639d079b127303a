# Bash completion offers what the command takes.
# shellcheck shell=bash source=testsuite/ctdc.packaging/interface.bash
. "${top_srcdir:?}/testsuite/ctdc.packaging/interface.bash"
library=/usr/share/bash-completion/bash_completion
needs bash-completion test -f $library
# shellcheck disable=SC1090,SC1091 # not ours to check
. $library && . "$top_srcdir/packaging/completion/ctdc"

offers() {
    COMP_LINE=$1 COMP_POINT=${#1} COMPREPLY=()
    read -ra COMP_WORDS <<<"${1//=/ = }"
    [[ $1 != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    # Outside readline, compopt complains.
    "$(complete -p ctdc | cut -d' ' -f3)" 2>/dev/null
    printf '%s\n' "${COMPREPLY[@]}"
}

check_completion offers
