# Tables of a real PostgreSQL server. psql says what they hold.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"
# shellcheck source=testsuite/support/postgresql.sh
. "$top_srcdir/testsuite/support/postgresql.sh"

db=postgresql:dbname=postgres
stores() { holds "$1" <(sql "$2") "$3"; }
contents() { sql "SELECT tablename FROM pg_tables ORDER BY 1" && sql "TABLE $1"; }

# kept NAME STATUS TEXT PIPELINE FROM TABLE [OPTION]: the run fails, and the table is as it was.
kept() {
    local before
    before=$(contents "$6")
    expect "$1" "$2" "$3" pipe "$4" "$5" "$db:$6" "${@:7}"
    check "$1: nothing is written" test "$(contents "$6")" = "$before"
}

# Settings that change the text of values must not matter.
sql "ALTER ROLE tester SET TimeZone = 'Asia/Kolkata'"
export PGOPTIONS='-c DateStyle=German -c array_nulls=off'

printf 'id,zip,age\n1,007,36\n' >one.csv
printf 'id,zip,age\n2,a,\n' >two.csv
people 30000 >many.csv
{ people 10000 && echo 1,a; } >broken.csv

expect "create" 0 "1 rows" pipe person one.csv $db:t create
check "and the driver prints nothing" test "$output" = "1 rows"
expect "append" 0 "1 rows" pipe person two.csv $db:t append
stores "both rows are there" "TABLE t" $'1|007|36\n2|a|'
kept "create again" $FAILED 'table "t": already exists' person two.csv t create
kept "overwrite fails half way" $FAILED "10002" person broken.csv t
kept "append fails half way" $FAILED "10002" person broken.csv t append
expect "create fails half way" $FAILED "10002" pipe person broken.csv $db:new
expect "and leaves no table" $FAILED 'table "new": relation "new" does not exist [ctdc' \
    pipe person $db:new out.csv
REAL_DRIVER=libadbc_driver_postgresql.so HABIT=commits \
    kept "a driver that holds no transaction" $FAILED "this version of the driver commits" \
    person one.csv t driver="$(command -v odd-driver)"

sql "CREATE TABLE u (age integer NOT NULL, zip varchar(3), id bigint GENERATED ALWAYS AS IDENTITY)"
expect "columns in another order" 0 "1 rows" pipe person one.csv $db:u
stores "go by name" "TABLE u" "36|007|1"
kept "an overwrite that breaks a constraint" $FAILED "violates not-null constraint" person two.csv u
printf 'id,zip,age\n1,a,1\n2,"abc ",1\n' >long.csv
kept "a string that its column would cut" $BAD_VALUE \
    "row 2: field 'zip' of table \"u\" has a value that its column of character varying(3) would" \
    person long.csv u
sql "CREATE TABLE late (id bigint UNIQUE DEFERRABLE INITIALLY DEFERRED, zip text, age integer);
     INSERT INTO late VALUES (1, 'x', 1)"
kept "a constraint that only the commit checks" $FAILED "duplicate key" person one.csv late append
sql "CREATE TABLE numeric_zip (id bigint, zip integer, age integer, note date)"
kept "other columns" $DRIFT "field 'zip' is int32, expected string
extra field 'note' (date)" person one.csv numeric_zip

pipe person many.csv $db:t
expect "a table can be its own source" 0 "30000 rows" pipe person $db:t $db:t
pipe person $db:t out.csv
check "and keeps its rows" cmp <(sort many.csv) <(sort out.csv)

sql "CREATE TABLE parent (id bigint PRIMARY KEY, zip text, age integer REFERENCES parent ON DELETE CASCADE);
     INSERT INTO parent VALUES (2, 'x', 2); CREATE VIEW facade AS TABLE parent"
for action in CASCADE "SET NULL"; do
    sql "DROP TABLE IF EXISTS child; CREATE TABLE child (id bigint REFERENCES parent ON DELETE $action)"
    expect "ON DELETE $action with no rows to lose" 0 "1 rows" pipe person two.csv $db:parent
    sql "INSERT INTO child VALUES (2)"
    for table in parent facade; do
        kept "ON DELETE $action, from $table" $FAILED "would also delete or change rows of child" \
            person two.csv $table
    done
    stores "and the other table keeps its rows" "TABLE child" 2
done

all='flag,i8,i64,u64,f32,f64,price,wide,day,clock,utc,wall,text
true,-128,-9223372036854775808,18446744073709551615,0.1,0.30000000000000004,-999.99,-9999999999999999999999999999.9999999999,0001-01-01,00:00:00,1969-12-31 23:59:59.999999+00,1900-03-01 00:00:00,""
false,127,9223372036854775807,0,nan,-inf,0.05,10000.0500000000,9999-12-31,23:59:59.999999,2038-01-19 03:14:08+00,2400-02-29 12:00:00.5,é\
,,,,,,,,,,,,'
echo "$all" >all.csv
expect "every type" 0 "3 rows" pipe scalars all.csv $db:scalars
stores "is stored as it was" "SELECT u64, price, wide, utc FROM scalars WHERE flag IS NOT NULL" \
    "18446744073709551615|-999.99|-9999999999999999999999999999.9999999999|1969-12-31 23:59:59.999999+00
0|0.05|10000.0500000000|2038-01-19 03:14:08+00"
gives "and comes back the same" "$all" scalars $db:scalars
expect "and can be appended to" 0 "3 rows" pipe scalars all.csv $db:scalars append
sql "ALTER TABLE scalars ALTER utc TYPE timestamptz(0)"
kept "a time that its column would round" $BAD_VALUE "row 1: field 'utc'" scalars all.csv scalars
sql "ALTER TABLE scalars ALTER u64 TYPE bigint USING 0"
kept "uint64 into bigint" $DRIFT "field 'u64' is int64" scalars all.csv scalars

printf 'clock,utc_ms,utc_ns\n01:02:03.004,2024-01-01 00:00:00.001,2024-01-01 00:00:00.000001\n' >in.csv
pipe moments in.csv $db:moments
stores "other units" "SELECT clock, utc_ms, utc_ns FROM moments" \
    "01:02:03.004|2024-01-01 00:00:00.001+00|2024-01-01 00:00:00.000001+00"
expect "are read by the struct that wrote them" 0 "1 rows" pipe moments $db:moments $db:moments
echo ',,2024-01-01 00:00:00.000000001' >>in.csv
kept "nanoseconds" $BAD_VALUE "row 2: field 'utc_ns' of table \"moments\" has nanoseconds" \
    moments in.csv moments

sql "CREATE DOMAIN money2 AS numeric(10,2);
     CREATE TABLE lists (ints integer[], words text[], reals real[], flags boolean[],
                         prices money2[], blobs bytea[], price money2, u32 bigint);
     INSERT INTO lists VALUES ('{1,NULL,-3}', ARRAY['NULL', NULL, '', 'a,\"b\\}'],
         '{0.1,NaN,-Infinity,1e-45}', '{t,f}', '{10000.05}', ARRAY['\\x00ff5c'::bytea, ''],
         10000.05, 4294967295), ('{}', NULL, '{}', NULL, '{}', NULL, NULL, NULL)"
expect "arrays" 0 "2 rows" pipe lists $db:lists $db:copy
stores "keep their nulls and their text" "TABLE copy" "$(sql "TABLE lists")"
expect "in columns of a domain too" 0 "2 rows" pipe lists $db:copy $db:lists
sql "UPDATE lists SET ints = '{{1,2},{3,4}}'"
refused "a matrix" $BAD_VALUE "field 'ints'
more than one dimension" lists $db:lists out.parquet
adbc-sql duckdb :memory: \
    "COPY (SELECT 'GREEN' AS colour, '\\x00\\xFF'::BLOB AS data, [1, 2] AS pair) TO 'in.parquet'"
sql "CREATE TYPE colour AS ENUM ('RED', 'GREEN');
     CREATE TABLE unusual (colour colour, data bytea, pair integer[])"
pipe unusual in.parquet $db:unusual
pipe unusual $db:unusual $db:unusual append
stores "enums, bytes and fixed arrays" "TABLE unusual" 'GREEN|\x00ff|{1,2}
GREEN|\x00ff|{1,2}'
echo '{"id":1,"address":{"city":"a","zip":1},"events":[],"metrics":{}}' >in.json
expect "a struct" $INVALID "field 'address'
PostgreSQL cannot hold" pipe nested in.json $db:nested

sql "CREATE TABLE free (price numeric, text uuid, place point); INSERT INTO free VALUES (1.5, '$(printf %032d 0)')"
pipe scalars $db:free out.csv
holds "NUMERIC with no scale, and a type that is only text" <(cut -d, -f7,13 out.csv) \
    $'price,text\n1.50,00000000-0000-0000-0000-000000000000'
for value in 1.005 "'NaN'"; do
    sql "UPDATE free SET price = $value"
    refused "NUMERIC $value" $BAD_VALUE "row 1: field 'price'" scalars $db:free out.csv
done
sql "ALTER TABLE free ALTER price TYPE numeric(12,3)"
refused "NUMERIC is a decimal" $DRIFT "is decimal(12, 3)" scalars $db:free out.csv
sql "CREATE TABLE endless AS SELECT timestamptz 'infinity' AS utc"
refused "infinity" $BAD_VALUE "field 'utc' of table \"endless\" is 'infinity'" \
    scalars $db:endless out.csv

names='it'\''s,"x""); DROP TABLE t; --",a/b~c
1,'\'',2'
echo "$names" >names.csv
sql "CREATE SCHEMA \"s'\\\""
pipe quoted names.csv "$db:a\"b'c%s" "schema=s'\\"
pipe quoted names.csv "$db:a\"b'c%s" "schema=s'\\"
gives "names with quotes are data" "$names" quoted "$db:a\"b'c%s" "schema=s'\\"

sql "CREATE TABLE tenants (id bigint, zip text, age integer); INSERT INTO tenants VALUES (1, 'a'), (9, 'b');
     ALTER TABLE tenants ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON tenants USING (id < 5);
     CREATE ROLE tenant LOGIN; GRANT ALL ON tenants TO tenant"
expect "an overwrite under row-level security" $FAILED "row-level security may hide some of its rows" \
    pipe person two.csv "$db user=tenant:tenants"
expect "an append under it" 0 "1 rows" pipe person two.csv "$db user=tenant:tenants" append
stores "neither loses a row" "SELECT id FROM tenants ORDER BY 1" $'1\n2\n9'
sql "CREATE RULE keep AS ON DELETE TO tenants DO INSTEAD NOTHING"
kept "an overwrite that a rule undoes" $FAILED "3 of its rows stayed" person two.csv tenants
