# The README is installed beside the pages of the manual, so its links must lead there.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mapfile -t pages < <(grep -oP '\]\(\K[^)#]+\.md' "${top_builddir:?}/doc/installed/README.md")
check "the installed README has links" test "${#pages[@]}" -gt 0
check "each leads to a page beside it" env -C "$top_srcdir/doc" ls "${pages[@]}"
