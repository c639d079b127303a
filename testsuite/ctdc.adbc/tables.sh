# Tables as sources and sinks: in SQLite, which has no fixed types, and in DuckDB, which has.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

printf 'id,zip,age\n1,007,36\n' >one.csv
printf 'id,zip,age\n2,a,\n' >two.csv
people 100000 >many.csv
{ people 10000 && echo 1,a; } >broken.csv

sql() { adbc-sql "$engine" "$engine.db" "$@"; }
rows() { sql "SELECT id || ' ' || zip || ' ' || coalesce(age, -1) FROM $1 ORDER BY id"; }
contents() { sql "SELECT 'table ' || name FROM sqlite_master ORDER BY name" && rows "$1"; }

# kept NAME STATUS TEXT TABLE FROM [OPTION]: the run fails, and the database is as it was.
kept() {
    local before
    before=$(contents "$4")
    expect "$engine: $1" "$2" "$3" pipe person "$5" "$engine:$engine.db:$4" "${@:6}"
    check "$engine: $1: nothing is written" test "$(contents "$4")" = "$before"
}

for engine in sqlite duckdb; do
    db=$engine:$engine.db
    expect "$engine: create" 0 "1 rows" pipe person one.csv $db:t create
    kept "create again" $FAILED 'table "t": already exists' t two.csv create
    expect "$engine: append" 0 "1 rows" pipe person two.csv $db:t append
    holds "$engine: both rows are there" <(rows t) $'1 007 36\n2 a -1'
    kept "overwrite fails half way" $FAILED "line 10002:" t broken.csv
    kept "append fails half way" $FAILED "line 10002:" t broken.csv append
    expect "$engine: create fails half way" $FAILED "line 10002:" pipe person broken.csv $db:new
    expect "$engine: and leaves no table" $FAILED 'table "new": ' pipe person $db:new out.csv
    expect "$engine: a full disk" $FAILED 'table "t": ' on_small_disk pipe person many.csv $db:t
    holds "$engine: and the rows are as they were" <(rows t) $'1 007 36\n2 a -1'

    sql "CREATE TABLE u (age INTEGER NOT NULL, zip TEXT, id BIGINT)" "INSERT INTO u VALUES (5, 'x', 5)"
    expect "$engine: overwrite" 0 "1 rows" pipe person one.csv $db:u
    holds "$engine: with columns in another order" <(rows u) "1 007 36"
    gives "$engine: and they are read by name" "$(cat one.csv)" person $db:u
    kept "a broken constraint" $FAILED "constraint" u two.csv
    sql "CREATE TABLE numeric_zip (id BIGINT, zip INTEGER, age INTEGER)"
    kept "007 into an integer column" $DRIFT "field 'zip'" numeric_zip one.csv append
    sql "CREATE TABLE wider (id BIGINT, zip TEXT, age INTEGER, note TEXT)"
    kept "a table with another column" $DRIFT "extra field 'note'" wider one.csv append
    expect "$engine: as a source too" $DRIFT "extra field 'note'" pipe person $db:wider out.csv
    gives "$engine: an empty table" id,zip,age backward $db:wider

    pipe person many.csv $db:t
    pipe person $db:t out.csv
    check "$engine: many batches" cmp many.csv out.csv
    expect "$engine: a table can be its own source" 0 "100000 rows" pipe person $db:t $db:t
    check "$engine: and keeps its rows" test "$(rows t | wc -l)" -eq 100000
done

engine=duckdb
sql "CREATE SCHEMA \"s'\""
pipe person one.csv duckdb:duckdb.db:t "schema=s'"
holds ".schema" <(rows "\"s'\".t") "1 007 36"

engine=sqlite
db=sqlite:sqlite.db
sql "UPDATE t SET age = NULL WHERE id < 5000"
pipe person $db:t out.csv
check "nulls before the first value" test "$(sed -n '5000p;5001p' out.csv)" = $'4999,01,\n5000,02,9'
sql "UPDATE t SET age = 1.7 WHERE id = 70000"
refused "1.7 in an integer column" $BAD_VALUE \
    "row 70000: field 'age' of table \"t\" is '1.7', which is not a whole number" person $db:t out.csv
sql "UPDATE t SET age = 2147483648 WHERE id = 70000"
refused "an overflow" $BAD_VALUE "row 70000: field 'age'
is out of range (expected int32)" person $db:t out.csv
sql "CREATE TABLE quiet (id INTEGER UNIQUE ON CONFLICT IGNORE, zip TEXT, age INTEGER)" \
    "INSERT INTO quiet VALUES (1, 'x', 1)"
kept "rows that the database drops" $FAILED "did not keep all of the 1 rows" quiet one.csv append

printf 'f64,u64\n1,1\nnan,1\n' >in.csv
refused "NaN" $BAD_VALUE "row 2: field 'f64' of table \"s\" is NaN" scalars in.csv $db:s
printf 'f64,u64\n1,9223372036854775808\n' >in.csv
refused "a large uint64" $BAD_VALUE "row 1: field 'u64'" scalars in.csv $db:s
refused "no such driver" $FAILED "no_such_driver" person one.csv $db:t driver=no_such_driver
refused "no database" $INVALID "needs a .uri" person one.csv sqlite::t

pipe person one.csv one.parquet
for file in one.csv one.parquet; do
    refused "$file as DuckDB's database" $INVALID ".uri does not name a database
use ctdc_file_sink" person two.csv duckdb:$file:t
done
pipe person two.csv duckdb:new.csv:t
gives "a new database may have any name" "$(cat two.csv)" person duckdb:new.csv:t

export REAL_DRIVER=libadbc_driver_sqlite.so HABIT=moves
expect "a driver that moves the columns out of each batch" 0 "100000 rows" \
    pipe person many.csv $db:moved driver="$(command -v odd-driver)"
pipe person $db:moved out.csv
check "gets every row" cmp many.csv out.csv
