# The names and types of a Parquet file are pinned as they are.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

parquet() { adbc-sql duckdb :memory: "COPY (SELECT $1) TO 'in.parquet'"; }

parquet "36 AS age, '007' AS zip, 1::BIGINT AS id"
gives "columns in another order" $'id,zip,age\n1,007,36' person in.parquet
parquet "1.7::DOUBLE AS id, '007' AS zip, 36 AS age"
refused "another type" $DRIFT "field 'id' is
expected int64" person in.parquet out.csv
parquet "1::BIGINT AS id, '007' AS zap, 36 AS age"
refused "a renamed column" $DRIFT "missing field 'zip'" person in.parquet out.csv
parquet "NULL::BIGINT AS id, '007' AS zip, 36 AS age"
refused "a null in a required field" $BAD_VALUE "row 1: field 'id'" person in.parquet out.csv

parquet "1::BIGINT AS id, 5::VARIANT AS raw, '007' AS zip, 36 AS age"
gives "a variant that is left unread" $'id,zip,age\n1,007,36' backward in.parquet
parquet "1::BIGINT AS id, '007'::VARIANT AS zip, 36 AS age"
refused "a variant fills no field" $DRIFT "field 'zip'
is a group of a kind" person in.parquet out.csv

# DuckDB would read the second as `zip_1`, which backward would pass over.
parquet "1::BIGINT AS id, 'a' AS zip, 'b' AS zap"
sed -i s/zap/zip/g in.parquet
refused "a duplicate column" $DRIFT "[ctdc-duplicate]" backward in.parquet out.csv

parquet "'GREEN' AS colour, '\\x00\\xFF'::BLOB AS data, [1, 2] AS pair"
expect "enums, bytes and arrays" 0 "1 rows" pipe unusual in.parquet out.parquet
expect "are written as they were" 0 'GREEN \x00\xFF [1, 2]' adbc-sql duckdb :memory: \
    "SELECT concat_ws(' ', colour, data::VARCHAR, pair::VARCHAR) FROM 'out.parquet'"
refused "bytes in JSON" $INVALID "field 'data' of out.json is bytes" unusual in.parquet out.json

head -c 100 in.parquet >cut.parquet
refused "a file that was cut short" $FAILED "cut.parquet: " person cut.parquet out.csv
refused "an option of CSV" $INVALID "only applies to CSV" person in.parquet out.csv delimiter=:
