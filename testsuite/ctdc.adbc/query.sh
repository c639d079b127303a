# The SQL step: its real output is pinned to its declared type.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

mkdir spill
export TMPDIR=$PWD/spill
people 7000 >in.csv
count='sql=SELECT count(*) AS people, zip FROM input GROUP BY zip ORDER BY zip LIMIT 2'

gives "a query" $'zip,people\n00,1000\n01,1000' query in.csv "$count"
gives "a column with a dictionary" $'zip,people\nb,1' query in.csv \
    "sql=SELECT CAST('b' AS ENUM('a', 'b')) AS zip, CAST(1 AS BIGINT) AS people"
refused "other columns" $DRIFT "missing field 'people'" query in.csv out.csv \
    'sql=SELECT zip, count(*) AS n FROM input GROUP BY zip'
refused "another type" $DRIFT "field 'people' is" query in.csv out.csv \
    'sql=SELECT zip, avg(age) AS people FROM input GROUP BY zip'
refused "a mistake in it" $FAILED "the query: Binder Error" query in.csv out.csv \
    'sql=SELECT zap FROM input'
refused "an error half way through it" $FAILED "too many" query in.csv out.csv \
    "sql=SELECT 'a' AS zip, if(range < 900000, range, error('too many')) AS people FROM range(999999)"
gives "extensions are not fetched" $'zip,people\nfalse,2' query in.csv \
    "sql=SELECT value AS zip, count(*) AS people FROM duckdb_settings()
     WHERE name LIKE 'auto%_known_extensions' GROUP BY value"
echo 1,a >>in.csv
refused "its input fails half way" $FAILED "line 7002:" query in.csv out.csv "$count"
check "no spill folder is left" rmdir spill
