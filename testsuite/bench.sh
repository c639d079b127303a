#!/bin/sh
# Runs the benchmarks for `make bench`: those named, or all of bench/*.sh. Each prints lines of
# what, measured, target and verdict, which become the rows of one table.
: "${top_srcdir:?run this through make bench}" "${top_builddir:?}"
work=$top_builddir/testsuite/out/bench
status=0
echo "| Work | Measured | Target | |"
echo "|---|---|---|---|"
for script in "$top_srcdir"/testsuite/bench/*.sh; do
    name=$(basename "$script" .sh)
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    rm -rf "$work" && mkdir -p "$work" || exit 1
    (cd "$work" && "$script") >"$work.txt" || { echo "$name failed" >&2 && status=1; }
    sed 's/	/ | /g; s/.*/| & |/' "$work.txt"
    ! grep -q 'MISSED$' "$work.txt" || status=1
done
rm -rf "$work"
exit $status
