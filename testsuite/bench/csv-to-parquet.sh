#!/bin/bash
# examples/csv-to-parquet against DuckDB's own COPY of the same columns, and its peak memory.
set -eu
: "${top_srcdir:?}" "${CTDC_PLUGIN:?}"
# shellcheck source=testsuite/bench/support/processes.sh
. "$top_srcdir/testsuite/bench/support/processes.sh"
$TARGET_CC -O2 -fplugin="$CTDC_PLUGIN" -I"$top_srcdir/include" \
    "$top_srcdir/examples/csv-to-parquet/drop-email.c" -o drop-email \
    -L"$top_builddir/lib/adbc/.libs" -L"$top_builddir/lib/runtime/.libs" -lctdc-adbc -lctdc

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
done
compare_times "CSV to Parquet, 10 million rows, against DuckDB's COPY" ours-10 theirs-10 1.35
compare_memory "peak memory, 10 million rows against 1 million" ours-10 ours-1
rm in.csv ours.parquet theirs.parquet
