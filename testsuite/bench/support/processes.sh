# What the benchmarks of data files share. They time whole processes, and take the best run of each.
# shellcheck shell=bash
: "${top_srcdir:?}" "${top_builddir:?}" "${TARGET_CC:?}"
if [ -z "${ADBC_LIBDIR-}" ] || [ ! -x /usr/bin/time ]; then
    echo "This needs GNU time, and a build that was configured with ADBC." >&2
    exit 1
fi
export LD_LIBRARY_PATH=$top_builddir/lib/adbc/.libs:$top_builddir/lib/runtime/.libs:$ADBC_LIBDIR
# shellcheck disable=SC2086 # each is several words
$TARGET_CC -O2 ${ADBC_CPPFLAGS?} "$top_srcdir/testsuite/support/adbc-sql.c" -o adbc-sql ${ADBC_LIBS?}

duckdb() { ./adbc-sql duckdb :memory: "$1"; }

# measure LOG COMMAND...: adds a line to the log, and leaves what the command printed in `output`.
measure() { /usr/bin/time -q -f '%e %U %S %M' -a -o "$1" "${@:2}" >output; }

least_wall() { cut -d' ' -f1 "$1" | sort -n | head -n 1; }
least_cpu() { awk '{ print $2 + $3 }' "$1" | sort -n | head -n 1; }
most_megabytes() { awk '{ print int($4 / 1024) }' "$1" | sort -n | tail -n 1; }

# ratio WHAT OURS THEIRS UNIT MOST [REMARK]
ratio() {
    awk -v what="$1" -v ours="$2" -v theirs="$3" -v unit="$4" -v most="$5" -v remark="${6-}" 'BEGIN {
        printf "%s\t%.2fx (%s %s, %s %s%s)\tat most %sx\t%s\n", what, ours / theirs, ours, unit,
            theirs, unit, remark, most, (ours <= most * theirs ? "met" : "MISSED") }'
}

# compare_times WHAT OUR-LOG THEIR-LOG MOST: the wall clock decides.
compare_times() {
    ratio "$1" "$(least_wall "$2")" "$(least_wall "$3")" s "$4" \
        "; CPU $(least_cpu "$2") s, $(least_cpu "$3") s"
}

compare_memory() { ratio "$1" "$(most_megabytes "$2")" "$(most_megabytes "$3")" MB 2; }
