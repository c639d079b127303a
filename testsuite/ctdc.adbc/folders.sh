# Sources of many files, their partitions, and runs that set bad rows aside.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

# put PATH LINE...
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

first=in/day=2024-03-01 second=in/day=2024-03-02
put $first/site=a%2Fb%/x.csv id 1 2
put $first/site=__HIVE_DEFAULT_PARTITION__/x.jsonl '{"id": 3}'
put $second/x.csv 'site;id' 'c;4'
gzip $second/x.csv
adbc-sql duckdb :memory: "COPY (SELECT 5 AS id, 'd' AS site) TO '$second/y.parquet'"
for hidden in _SUCCESS .x.csv.crc _temporary/x.csv; do put in/$hidden junk; done
ln -s .. $second/up
rows=("1,a/b%,2024-03-01" "2,a/b%,2024-03-01" "3,,2024-03-01" "4,c,2024-03-02" "5,d,2024-03-02")
csv() { printf '%s\n' id,site,day "$@"; }

gives "a folder, with its partitions" "$(csv "${rows[2]}" "${rows[@]:0:2}" "${rows[@]:3}")" visit in
gives "a pattern" "$(csv "${rows[4]}")" visit 'in/*/?.parquet'
gives "at any depth" "$(csv "${rows[@]:0:2}")" visit 'in/**/*.csv'
gives "a pattern of folders" "$(csv "${rows[2]}")" visit 'in/day=*1/site=_*'
gives "a folder that is spelled out fills a field" "$(csv "${rows[@]:0:2}")" visit "$first/site=a*"
put run=7/x.csv id,zip,age 1,a,2
gives "but is no extra column" $'id,zip,age\n1,a,2' person run=7
refused "as one that is found is" $DRIFT "run=7/x.csv: 
extra field 'run'" person 'run*' out.csv
refused "a pattern that matches nothing" $FAILED "in/*.tsv: no file is there" visit 'in/*.tsv' out.csv

put names/1.csv name,zip a,b
put names/2.json '{"zip": "d", "name": "c"}'
gives "names are paired once" $'zip,name\na,b\nc,d' swapped names
put places/1.csv one,more,two a,x,b
gives "and so are positions" $'zip,name\na,b' first_two places has_header

put $second/z.csv id,site 6,e 1,f
refused "a value of another file" $BAD_VALUE "$second/z.csv: row 2: field 'id'
[ctdc-unique]" visit in out.csv
put $second/z.csv id,site 6,e 1,f 1.7,g
expect "bad rows are set aside" 0 "6 rows" pipe visit in out.csv bad=bad.json
holds "with their file, row and text" <(adbc-sql duckdb :memory: \
    "SELECT concat_ws(' ', origin, \"row\", \"values\"->>'id', reasons[-12:]) FROM 'bad.json'") \
    "$second/z.csv 2 1 ctdc-unique]
$second/z.csv 3 1.7 [ctdc-value]"
put in/day=someday/x.csv id,site 7,h
put $first/drifted.csv id,sight 8,i
mkfifo $first/fifo.csv
ln -s nowhere $first/gone.csv
refused "every fault of every file" $DRIFT "$first/drifted.csv: 
extra field 'sight'
$first/fifo.csv: is not a regular file
$first/gone.csv: cannot open it: No such file
$second/z.csv: row 2: field 'id'
$second/z.csv: row 3: field 'id'
'someday'" visit in out.csv all_faults
refused "a bad file is not set aside" $DRIFT "drifted.csv" visit in out.csv bad=bad.json

put delta/_delta_log/0.json '{}'
put delta/x.csv id,zip,age 1,a,2
refused "a Delta table" $FAILED "delta: is a Delta table" person delta out.csv
put delta/day=1/x.csv id,zip,age 1,a,2
refused "a folder inside one" $FAILED "delta/day=1: is inside the Delta table" person delta/day=1 out.csv
put iceberg/metadata/v1.metadata.json '{}'
put iceberg/data/x.csv id,zip,age 1,a,2
ln -s iceberg/data linked
refused "an Iceberg table" $FAILED "iceberg: is an Iceberg table" person iceberg out.csv
refused "a link into one" $FAILED "linked: is inside the Iceberg table" person linked out.csv

adbc-sql sqlite db "CREATE TABLE t (id, zip, years)" "INSERT INTO t VALUES (1, 'a', 1.5), (2, 'b', 3)"
gives "the good rows of a table" $'id,zip,age\n2,b,3' renamed sqlite:db:t bad=bad.csv
check "and its bad one" grep -q "^t,1,.*not a whole number" bad.csv
