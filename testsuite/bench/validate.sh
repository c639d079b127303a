#!/bin/bash
# ctdc validate on a CSV file under value rules, against DuckDB and pandera, and its peak memory.
set -eu
: "${top_srcdir:?}" "${CTDC:?}" "${PANDERA_PYTHON:=python3}"
# shellcheck source=testsuite/bench/support/processes.sh
. "$top_srcdir/testsuite/bench/support/processes.sh"
if ! env -u LD_LIBRARY_PATH "$PANDERA_PYTHON" -c 'import pandera, pyarrow'; then
    echo "Set PANDERA_PYTHON to a Python with pandera and pyarrow; see build-aux/fetch-tools." >&2
    exit 1
fi

cp "$top_srcdir/testsuite/bench/support/order.h" .

# make_orders ROWS [STEP]: the ids are STEP apart, and shuffled.
# The last row breaks each rule, so that every tool shows that it has read the file to its end.
make_orders() {
    duckdb "COPY (SELECT (i * 7919) % $1 * ${2-1} AS id,
                         'user' || i || '@example.com' AS email,
                         ['NO', 'SE', 'DK'][1 + i % 3] AS country, 1 + hash(i) % 999 AS quantity,
                         ['NEW', 'PAID', 'SENT'][1 + i // 7 % 3] AS status,
                         if(i % 10 = 0, NULL, hash(i + 1) % 10000 / 100) AS weight,
                         DATE '2015-01-01' + (hash(i + 2) % 3650)::INTEGER AS placed
                  FROM range($1) AS rows(i)) TO 'in.csv'"
    echo 0,nobody,NOR,0,LOST,1,2024-01-01 >>in.csv
}

validate() {
    measure "$1" "$CTDC" validate --format=json order.h 'struct order' in.csv || [ $? -eq 1 ]
    [ "$(grep -c '"severity"' output)" -eq 5 ]
}

make_orders 1000000
validate ours-1
make_orders 10000000
for _ in 1 2 3; do
    validate ours
    measure reading ./adbc-sql duckdb :memory: \
        "SELECT concat(*COLUMNS(*)) FROM (SELECT max(COLUMNS(*)) FROM 'in.csv')"
    measure checking ./adbc-sql duckdb :memory: \
        "SELECT (count(*) - count(DISTINCT id) + count(*) - count(placed)
                 + count_if(NOT regexp_full_match(email, '[^@ ]+@[^@ ]+'))
                 + count_if(length(country) <> 2) + count_if(quantity NOT BETWEEN 1 AND 999)
                 + count_if(status NOT IN ('NEW', 'PAID', 'SENT')) + count_if(isnan(weight)))::TEXT
         FROM 'in.csv'"
    [ "$(cat output)" -eq 5 ]
    measure pandera env -u LD_LIBRARY_PATH "$PANDERA_PYTHON" \
        "$top_srcdir/testsuite/bench/support/pandera_orders.py" in.csv
    [ "$(cat output)" -eq 5 ]
done
make_orders 1000000 1000003
validate spilling-1
make_orders 10000000 1000003
for _ in 1 2 3; do
    validate spilling
done
compare_times "ctdc validate, 10 million rows, against a DuckDB query that reads them" ours reading 1.5
compare_times "the same, against a query that also checks the rules" ours checking 0.8
compare_times "the same, against pandera" ours pandera 0.2
compare_memory "its peak memory, against that at 1 million rows" ours ours-1
compare_times "with ids so far apart that they go to disk, against pandera" spilling pandera 0.2
compare_memory "its peak memory, against that at 1 million rows" spilling spilling-1
rm in.csv
