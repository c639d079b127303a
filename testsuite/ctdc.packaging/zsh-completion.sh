# Zsh completion offers what the command takes.
# shellcheck shell=bash source=testsuite/ctdc.packaging/interface.bash
. "${top_srcdir:?}/testsuite/ctdc.packaging/interface.bash"
needs zsh zsh --version

# The completion asks the command for the kinds of finding.
PATH=${CTDC%/*}:$PATH
offers() { timeout 60 zsh -f "$top_srcdir/testsuite/ctdc.packaging/offers.zsh" "$1"; }

check_completion offers
