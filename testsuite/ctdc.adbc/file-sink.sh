# Modes, paths, and failures that leave a file as it was.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

printf 'id,zip,age\n1,007,36\n' >one.csv
printf 'id,zip,age\n2,"a;b",\n' >two.csv
printf 'zip,people\na,1\n' >tally.csv
people 100000 >many.csv

for format in csv json parquet; do
    expect "$format: append creates" 0 "1 rows" pipe person one.csv out.$format append
    refused "$format: create" $FAILED "out.$format: already exists" person two.csv out.$format create
    expect "$format: append" 0 "1 rows" pipe person two.csv out.$format append
    gives "$format: both rows are there" $'id,zip,age\n1,007,36\n2,a;b,' person out.$format
    for mode in overwrite append; do
        on_small_disk refused "$format: $mode on a full disk" $FAILED "out.$format: 
File too large" person many.csv out.$format $mode
    done
    pipe person two.csv out.$format
    gives "$format: overwrite" $'id,zip,age\n2,a;b,' person out.$format
    adbc-sql duckdb :memory: "COPY (FROM 'tally.csv') TO 'other.$format'"
    refused "$format: append to other columns" $DRIFT "missing field 'id'
other.$format: exists, and its columns are not the contract's" person one.csv other.$format append
done

printf 'Title\r\nAGE;zip;id\r\n36;007;1' >saved.csv
pipe person two.csv saved.csv append
holds "append follows the file's columns and dialect" saved.csv \
    $'Title\r\nAGE;zip;id\r\n36;007;1\r\n;"a;b";2\r'
printf 'id,zip,age\n1,"a\n' >broken.csv
refused "append to a malformed file" $FAILED "a quote is not closed" person one.csv broken.csv append
adbc-sql duckdb :memory: "COPY (SELECT 36 AS age, 1::BIGINT AS id, '007' AS zip) TO 'out.parquet'"
pipe person two.csv out.parquet append
gives "append to Parquet in another order" $'id,zip,age\n1,007,36\n2,a;b,' person out.parquet
echo '[{"id":1,"zip":"a","age":1}]' >array.json
refused "append to a JSON array" $INVALID "is one JSON array" person one.csv array.json append

cp many.csv same.csv
pipe person same.csv same.csv
check "a file can be its own source" cmp many.csv same.csv

chmod 640 out.csv
ln -s out.csv link.csv
pipe person one.csv link.csv
check "overwrite follows a link" test -L link.csv -a "$(cat out.csv)" = "$(cat one.csv)"
check "and keeps the permissions" test "$(stat -c %a out.csv)" = 640
(umask 027 && pipe person one.csv new.csv create)
check "a new file follows the umask" test "$(stat -c %a new.csv)" = 640

mkdir folder.csv
mkfifo fifo.csv
refused "a folder as the sink" $INVALID "is not a regular file" person one.csv folder.csv
refused "a pipe as the source" $INVALID "is not a regular file" person fifo.csv out.csv
refused "no such source" $FAILED "none.csv: cannot open it: No such file" person none.csv out.csv
refused "no such folder" $FAILED "none/out.csv: cannot write in its folder" \
    person one.csv none/out.csv

# Each name has a neighbour that DuckDB would match or read instead.
mkdir id=9 '~'
cp two.csv a1.csv
for name in "it's \"so\"; --" 'a[1]' 'a*' id=9/data \~/data; do
    pipe person one.csv "$name.csv"
    pipe person "$name.csv" "$name.parquet"
    gives "the path $name is data" "$(cat one.csv)" person "$name.parquet"
done

names='it'\''s,"x""); DROP TABLE t; --",a/b~c
1,'\'',2'
echo "$names" >names.csv
for place in names.json names.parquet 'sqlite:n.db:a"b'\''c' 'duckdb:n.duckdb:a"b'\''c'; do
    pipe quoted names.csv "$place"
    pipe quoted names.csv "$place" append
    gives "names with quotes are data in $place" "$names"$'\n1,\',2' quoted "$place"
done

echo '{"a": 1}' >a.json
pipe two_lines a.json lines.csv
expect "a line break in a header is read back" 0 "1 rows" pipe two_lines lines.csv out.json

printf 'f32,f64\nnan,-inf\n1.5,\n' >reals.csv
pipe scalars reals.csv out.json
holds "JSON has no bare NaN" <(cut -d, -f5,6 out.json) \
    $'"f32":"NaN","f64":"-Infinity"\n"f32":1.5,"f64":null'
nested='{"all":[{"value":"Infinity","exact":1234567890123456789.0123456789},null],"by_day":{"1":"NaN","2":0.5}}'
echo "$nested" >nested.json
pipe readings nested.json out.json
holds "nor inside a list, a struct or a map" out.json "$nested"

nanos=$'at\n2024-01-01 00:00:00.000000001+00\n1969-12-31 23:59:59.999999999+00'
echo "$nanos" >nanos.csv
pipe nanos nanos.csv out.json
gives "UTC nanoseconds stay whole in JSON and CSV" "$nanos" nanos out.json

parquet() { adbc-sql duckdb :memory: "COPY ($1) TO 'in.parquet'"; }
for day in 10000-01-01 '0001-12-31 (BC)' infinity; do
    parquet "SELECT if(i = 3000, DATE '$day', DATE '9999-12-31') AS day FROM range(1, 3001) AS t(i)"
    refused "the date $day as text" $BAD_VALUE "row 3000: field 'day' of out.csv is out of the range" \
        scalars in.parquet out.csv
done
parquet "SELECT i AS id, [{place: 'a', \"at\": to_timestamp(253402300798 + i), delay: 1}] AS stops
         FROM range(1, 3) AS t(i)"
refused "the year 10000 inside a list" $BAD_VALUE "row 2: field 'stops' of out.json is out of the" \
    journey in.parquet out.json

ln -s fresh.csv dangling.csv
pipe person one.csv dangling.csv
check "a link to a missing file is followed" test -L dangling.csv -a -s fresh.csv

needs "setfacl, and a disk that has ACLs" setfacl -m u:12345:rw,g::r,o::- out.csv
rights=$(getfacl -n out.csv)
pipe person two.csv out.csv append
check "a replaced file keeps its ACL" test "$(getfacl -n out.csv)" = "$rights"

# Without the right to give files away, root stands for a user who does not own the file.
as_member_of() { setpriv --groups "$1" --bounding-set -chown "${@:2}"; }
[ "$(id -u)" = 0 ] || exit 0
chown 12345:23456 out.csv
expect "a file of someone else" 0 "1 rows" as_member_of 23456 pipe person one.csv out.csv
check "keeps its group" test "$(stat -c %g out.csv)" = 23456
expect "or is not replaced" $FAILED "out.csv: cannot keep its group" \
    as_member_of 34567 pipe person two.csv out.csv
