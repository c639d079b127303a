#!/bin/bash
# examples/csv-to-parquet against DuckDB's own COPY of the same columns, and its peak memory.
# Times are of whole processes by the wall clock: the best of five, taken in turn.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${TARGET_CC:?}" "${CTDC_PLUGIN:?}"
if [ -z "${ADBC_LIBDIR-}" ] || [ ! -x /usr/bin/time ]; then
    echo "This needs GNU time, and a build that was configured with ADBC." >&2
    exit 1
fi
export LD_LIBRARY_PATH=$top_builddir/lib/adbc/.libs:$top_builddir/lib/runtime/.libs:$ADBC_LIBDIR
$TARGET_CC -O2 -fplugin="$CTDC_PLUGIN" -I"$top_srcdir/include" \
    "$top_srcdir/examples/csv-to-parquet/drop-email.c" -o drop-email \
    -L"$top_builddir/lib/adbc/.libs" -L"$top_builddir/lib/runtime/.libs" -lctdc-adbc -lctdc
# shellcheck disable=SC2086 # each is several words
$TARGET_CC -O2 ${ADBC_CPPFLAGS?} "$top_srcdir/testsuite/support/adbc-sql.c" -o adbc-sql ${ADBC_LIBS?}

duckdb() { ./adbc-sql duckdb :memory: "$1"; }

# measure FILE COMMAND...: adds a line of seconds and peak kilobytes.
measure() { /usr/bin/time -f '%e %M' -a -o "$1" "${@:2}" >/dev/null; }
least() { cut -d' ' -f"$2" "$1" | sort -n | head -n 1; }
most() { cut -d' ' -f"$2" "$1" | sort -n | tail -n 1; }

# report WHAT OURS THEIRS UNIT
report() {
    awk -v what="$1" -v ours="$2" -v theirs="$3" -v unit="$4" 'BEGIN {
        printf "%s\t%.2fx (%s %s, %s %s)\tat most 2x\t%s\n", what, ours / theirs,
            ours, unit, theirs, unit, (ours <= 2 * theirs ? "met" : "MISSED") }'
}

for millions in 1 10; do
    duckdb "COPY (SELECT i AS id, 'user' || i || '@example.com' AS email,
                         lpad((hash(i) % 100000)::VARCHAR, 5, '0') AS postcode,
                         if(i % 10 = 0, NULL, 18 + hash(i + 1) % 60) AS age,
                         DATE '2015-01-01' + (hash(i + 2) % 3650)::INTEGER AS joined
                  FROM range(${millions}000000) AS rows(i)) TO 'in.csv'"
    for _ in 1 2 3 4 5; do
        rm -f ours.parquet theirs.parquet
        measure "ours-$millions" ./drop-email in.csv ours.parquet
        measure "theirs-$millions" ./adbc-sql duckdb :memory: \
            "COPY (SELECT * EXCLUDE (email) FROM 'in.csv') TO 'theirs.parquet'"
    done
    digest="count(*) || ' ' || sum(hash(id, postcode, age::BIGINT, joined))"
    [ "$(duckdb "SELECT $digest FROM 'ours.parquet'")" = \
        "$(duckdb "SELECT $digest FROM 'theirs.parquet'")" ]
    report "CSV to Parquet, $millions million rows, against DuckDB's COPY" \
        "$(least "ours-$millions" 1)" "$(least "theirs-$millions" 1)" s
done
report "peak memory, 10 million rows against 1 million" \
    $(($(most ours-10 2) / 1024)) $(($(most ours-1 2) / 1024)) MB
rm in.csv ours.parquet theirs.parquet
