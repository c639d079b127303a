# ctdc validate reports every fault of every file, and splits the rows.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

cat >parcel.h <<'END'
#include <ctdc.h>
#include <stdint.h>
enum size { SIZE_SMALL, SIZE_LARGE };
struct parcel {
    int64_t id CTDC_UNIQUE;
    const char *code CTDC_PATTERN("[A-Z]+") CTDC_LENGTH(2, 3);
    int16_t grams CTDC_RANGE(1, 500) CTDC_FORMER_NAME("mass");
    enum size size;
    ctdc_date sent;
};
struct plain { int64_t id; const char *text CTDC_OPTIONAL; };
struct dated { CTDC_MAYBE(double) price; ctdc_date day; const char *text; };
struct route { int32_t id; CTDC_LIST(struct leg { int8_t km CTDC_RANGE(1, 99); }) legs; };
END
validate() { ctdc validate parcel.h "$@"; }

# finds NAME STATUS LINES ARGUMENT...: the findings are just these, as "FILE ROW PATH KIND".
finds() {
    local status=0
    validate "${@:4}" --format=json >result.json || status=$?
    check "$1: the status" test $status -eq "$2"
    check "$1" diff <(echo "$3" | sort) <(python3 -c '
import json
for f in json.load(open("result.json"))["findings"]:
    print(f["file"].split("/")[-1], f["row"] or "-", f["path"] or "-", f["kind"])' | sort)
}
# column NAME FILE: its cells, with commas between.
column() { python3 -c 'import csv, sys
print(*(row[sys.argv[1]] for row in csv.DictReader(open(sys.argv[2]))), sep=",")' "$@"; }
value_of() { python3 -c "import json; print(json.load(open('result.json'))$1)"; }

mkdir -p in/sent=2025-05-0{1,2,3,4}
printf '%s\n' id,code,grams,size 1,AB,5,SMALL 2,ab,0,SMALL 3,ABCD,2.5,HUGE 4,CD,500,LARGE \
    >in/sent=2025-05-01/a.csv
printf '%s\n' '{"id":5,"code":"EF","grams":1,"size":"LARGE"}' \
    '{"id":4,"code":null,"grams":70000,"size":"LARGE"}' | gzip >in/sent=2025-05-02/b.jsonl.gz
printf '%s\n' id,code,gram,size 6,GH,1,SMALL 7,g,1,SMALL >in/sent=2025-05-03/c.csv
printf '%s\n' size,grams,code,id LARGE,9,IJ,8 | zstd >in/sent=2025-05-04/d.csv.zst
finds "every fault of a folder" 1 'a.csv 2 code pattern
a.csv 2 grams range
a.csv 3 code length
a.csv 3 grams value
a.csv 3 size value
b.jsonl.gz 2 id unique
b.jsonl.gz 2 code value
b.jsonl.gz 2 grams value
c.csv - grams missing
c.csv - gram extra
c.csv 2 code length
c.csv 2 code pattern' parcel in --good good.csv --bad bad.csv
holds "the good rows, with their partitions" good.csv 'id,code,grams,size,sent
1,AB,5,SMALL,2025-05-01
4,CD,500,LARGE,2025-05-01
5,EF,1,LARGE,2025-05-02
8,IJ,9,LARGE,2025-05-04'
check "the bad rows are all the others" test "$(column row bad.csv)" = 2,3,2,1,2
expect "with their reasons, and as they were read" 0 "row 3: field 'grams' is '2.5'
\"\"grams\"\":\"\"2.5\"\"
c.csv,1,\"missing field 'grams'" sed "s/,missing/,\"missing/" bad.csv
expect "the text is grouped by file and column" 1 "in/sent=2025-05-01/a.csv: 2 of 4 rows bad
  grams: 2 faults
    row 2: field 'grams' is 0, which is below its range of 1 to 500 [ctdc-range]
'gram' looks like a new name for 'grams'
12 faults in 9 rows of 4 files: 4 good, 5 bad" validate parcel in
check "with no progress where there is no terminal" lacks "rows read"
printf '%s\n' id,code,mass,size,note 6,GH,0,SMALL,x >in/sent=2025-05-03/c.csv
finds "a pattern, and columns that only some files have" 1 'c.csv 1 grams range' \
    parcel 'in/*0[34]/*' --policy 'exact, ignore(note)'
mv in/sent=2025-05-04 in/sent=never
finds "a bad partition" 1 'd.csv.zst 1 sent value' parcel in/sent=never
echo "id,text,$(seq -s, -f 'c%g' 30)" >wide.csv
finds "more faults of columns than a compile would list" 1 "$(seq -f 'wide.csv - c%g extra' 30)" plain wide.csv

rows() { awk -v n="$1" 'BEGIN { print "id,text"; for (i = 1; i <= n; i++) print (i % 2 ? i : "x" i) ",a" }'; }
rows 10000 >many.csv
expect "the first rows, and a count" 1 "row 6: field 'id' is 'x6'
    4997 more [ctdc-value]" validate plain many.csv --good good.parquet --bad bad.parquet
expect "good rows in Parquet are all good" 0 "no faults in 5000 rows of 1 file" validate plain good.parquet
validate plain many.csv --format=json >result.json || true
check "JSON lists 1,000, and counts the rest" test \
    "$(value_of '["findings"][-1]["row"]') $(value_of '["unlisted"]') $(value_of '["counts"][0]["count"]')" = "2000 4000 5000"
finds "--max-findings" 1 'many.csv 2 id value' plain many.csv --max-findings 1
expect "progress on a terminal" 0 "file 1 of 1, 0 rows read" python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
    env CC="$TARGET_CC" "$CTDC" validate parcel.h plain good.parquet </dev/null

printf 'id,text\n1,a\n\n2,b,c\n3\n  \nx,"d\ne"\n4,"f"g\n5,h\n' >torn.csv
printf '%s\n' '{"id":6}' '{"id":7,' '' '[8]' '{"id":9,"id":10}' '{"id":11,"text":12}' '{"id":13}' >torn.json
finds "malformed lines are bad rows" 1 'torn.csv 2 - value
torn.csv 3 - value
torn.csv 4 id value
torn.csv 5 - value
torn.json 2 - value
torn.json 3 - value
torn.json 4 - value
torn.json 5 text value' plain torn.csv torn.json --good good.csv --bad bad.csv
check "the rows around them are kept" test "$(column id good.csv)" = 1,5,6,13
check "and so is their text" grep -qF '{""line"":""2,b,c""}' bad.csv
echo '{"id":1,"legs":[{"km":0},{"km":"far"},7]}' >legs.json
finds "faults inside a list" 1 'legs.json 1 legs[].km range
legs.json 1 legs[].km value
legs.json 1 legs[] value' route legs.json

mkdir mixed
printf 'id,text\n1,a\n' >mixed/z.csv
: >mixed/empty.csv
: >mixed/empty.json
head -c 100 good.parquet >mixed/cut.parquet
gzip <many.csv | head -c 1000 >mixed/cut.csv.gz || true
echo '[{"id":2},' >mixed/cut.json
ln -s nowhere mixed/gone.csv
finds "files that cannot be read, among others" 2 'empty.csv - - failed
empty.json - - failed
cut.parquet - - failed
cut.csv.gz - - failed
cut.json - - failed
gone.csv - - failed' plain mixed --good good.csv
check "the others are checked" test "$(column id good.csv)" = 1
expect "a pattern that matches nothing" 2 "'mixed/*.tsv' matches no file" validate plain mixed/z.csv 'mixed/*.tsv'
expect "the standard input" 0 "no faults in 5000 rows" validate plain - <good.parquet
cp mixed/z.csv part-0
expect "a name that does not tell the format" 2 "use --data-format" validate plain part-0
expect "--data-format" 0 "no faults in 1 row" validate plain part-0 --data-format csv

adbc-sql sqlite shop.db 'CREATE TABLE t (id, text)' "INSERT INTO t VALUES (1, 'a'), (1.5, 'b'), (NULL, 'c')"
finds "a table" 1 'sqlite:shop.db#t 2 id value
sqlite:shop.db#t 3 id value' plain 'sqlite:shop.db#t' --bad bad.csv
check "its bad rows are as they were read" grep -qF '{""id"":""1.5"",""text"":""b""}' bad.csv

printf 'id,text\n1,it\x92s \x805\n' >windows.csv
for encoding in cp1252 latin-1; do
    expect "$encoding is read" 0 "no faults in 1 row" validate plain windows.csv --encoding $encoding --good good.csv
    holds "$encoding has the characters of Windows" good.csv $'id,text\n1,it\xe2\x80\x99s \xe2\x82\xac5'
done
expect "a byte that an encoding lacks" 2 "is not ascii, at byte 13" validate plain windows.csv --encoding ascii
expect "an unknown encoding" 2 "the encoding 'runes' is unknown" validate plain windows.csv --encoding runes
{ echo id,text && seq -f $'%g,\x93\xfa\x96\x7b' 20000; } >japanese.csv
expect "characters of two bytes, across blocks" 0 "no faults in 20000 rows" \
    validate plain japanese.csv --encoding shift_jis --good good.csv
check "are all whole" test "$(grep -c $',\xe6\x97\xa5\xe6\x9c\xac$' good.csv)" -eq 20000

printf ',id,text\n0,7,a\n' >indexed.csv
finds "a column with no name goes by its place" 1 'indexed.csv - column1 extra' plain indexed.csv
validate plain indexed.csv --policy backward --good good.csv
holds "and so it does in the good file" good.csv $'id,text,column1\n7,a,0'

printf "title\n1,5|31.12.2024|'\xe9|^'x'\nNA|01.01.2025|y\n-|02.01.2025|z\n" >odd.csv
expect "the settings of CSV" 0 "no faults in 3 rows" validate dated odd.csv --good good.csv \
    --delimiter '|' --quote "'" --escape '^' --header no --null NA --null - --skip-lines 1 \
    --date-format %d.%m.%Y --encoding latin-1 --decimal-comma
holds "give the right values" good.csv "price,day,text
1.5,2024-12-31,é|'x
,2025-01-01,y
,2025-01-02,z"
expect "a message names the option" 1 "use --decimal-comma" validate dated - <<<$'price;day;text\n1,5;2025-01-01;a'

printf 'id,text,\033[1m\n=1+1\033[2J,@a,\n' >'=a.csv'
expect "cell text stays text on a terminal" 1 "'=1+1\\033[2J'
  \\033[1m: 1 fault" validate plain =a.csv --bad bad.csv
check "with no escape left" lacks $'\033'
check "and in a spreadsheet" python3 -c 'import csv
cells = list(csv.reader(open("bad.csv")))[1]
assert not any(cell[0] in "=+-@" or "\033" in cell for cell in cells), cells'

echo old | tee good.csv >bad.csv
rows 100000 >many.csv
expect "a full disk" 2 "ctdc: error: " on_small_disk validate plain many.csv --good good.csv --bad bad.csv
check "publishes neither file" test "$(cat good.csv bad.csv; find . -name '.ctdc-*')" = $'old\nold'
expect "an input is not replaced" 2 "which is among the data" validate plain mixed --good mixed/z.csv
expect "one name for both" 2 "name the same file" validate plain many.csv --good x.csv --bad ./x.csv
expect "a name of no format" 2 "the name of --bad must end in" validate plain many.csv --bad x
expect "a layout policy" 2 "data needs a structural policy" validate plain many.csv --policy layout
