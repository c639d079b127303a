# The real header of a CSV file is pinned, in whatever form a spreadsheet saved it.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

expected='id,zip,age
1,007,36
2,10115,'
echo kept >out.parquet

# same NAME TEXT [OPTION]...
same() {
    printf '%b' "$2" >in.csv
    gives "$1" "$expected" person in.csv "${@:3}"
}
# bad NAME STATUS MESSAGE TEXT
bad() {
    printf '%b' "$4" >in.csv
    refused "$1" "$2" "$3" person in.csv out.parquet
}

same "007 stays 007" 'id,zip,age\n1,007,36\n2,10115,\n'
same "columns in another order and case" 'AGE,Id,zip\n36,1,007\n,2,10115'
same "semicolons, a byte-order mark and CRLF" '\xef\xbb\xbfid;zip;age\r\n1;007;36\r\n2;10115;\r\n'
same "tabs, with every cell quoted" '"id"\t"zip"\t"age"\n"1"\t"007"\t"36"\n"2"\t"10115"\t""\n'
same "a title and an empty line" 'People, March\n\nid;zip;age\n1;007;36\n2;10115;\n'
same "a padded title and blank rows" 'People,,\n,,\nid,zip,age\n1,007,36\n,,\n\n2,10115,\n,,\n'
same "empty lines first" '\n\nid,zip,age\n1,007,36\n2,10115,\n'
same "a sep= line" 'sep=;\nid;zip;age\n1;007;36\n2;10115;\n'
same "empty columns at the end" 'id,zip,age,,\n1,007,36,,\n2,10115,,,\n'
same "spaces after names, and around numbers" 'id ,zip ,age\n 1,007, 36 \n2,10115, \n'
same "a space after each delimiter" 'id, zip, age\n1, 007, 36\n2, 10115, \n'
same "the same, with quotes" '"id", "zip", "age"\n1, "007", 36\n2, "10115", \n'
same "LF, then CRLF" 'id,zip,age\n1,007,36\r\n2,10115,\n'
same "CRLF, then LF and CR" 'id,zip,age\r\n1,007,36\n2,10115,\r'
same "lines of only spaces" 'id,zip,age\n  \n1,007,36\n\t\n2,10115,\n '
same ".quote" "id,zip,age\n1,'007',36\n2,'10115',\n" "quote='"
same ".null_texts" 'id,zip,age\n1,007,36\n2,10115,-\n' null_text=NA also_null=-
same ".header" '1,007,36\n2,10115,\n' no_header
same "a ctdc_file of the first size" 'id,zip,age\n1,007,36\n2,10115,\n' first_size no_header
same ".delimiter" 'id:zip:age\n1:007:36\n2:10115:\n' delimiter=:
same ".null_text" 'id,zip,age\n1,007,36\n2,10115,NA\n' null_text=NA
same ".skip_lines" 'id,of,export\nid,zip,age\n1,007,36\n2,10115,\n' skip_lines=1
echo "$expected" | iconv -t UTF-16 >in.csv
gives ".encoding" "$expected" person in.csv encoding=utf-16
refused "UTF-16 without .encoding" $FAILED 'is not UTF-8
set .encoding to "cp1252", "utf-16"' person in.csv out.parquet

echo "$expected" >in.txt
gives ".format" "$expected" person in.txt as_csv
refused "an unknown suffix" $INVALID "in.txt: the name does not tell the format" \
    person in.txt out.parquet
echo id,zip,age >in.csv
gives "a header and no rows" id,zip,age person in.csv

printf 'state\nNEW\n\nORDER_STATE_PAID\n' >in.csv
gives "one column, with a null and both spellings of an enumerator" $'state\nNEW\n\nPAID' lone in.csv
gives "the same with .null_text" $'state\nNEW\n\nPAID' lone in.csv null_text=NA

bad "a renamed column" $DRIFT "missing field 'zip'
extra field 'zap'" 'id,zap,age\n1,007,36\n'
bad "a missing column" $DRIFT "missing field 'age'" 'id,zip\n1,007\n'
bad "a duplicate column" $DRIFT "[ctdc-duplicate]" 'id,zip,age,id\n1,007,36,2\n'
bad "a duplicate in another case" $DRIFT "[ctdc-duplicate]" 'id,zip,age,ID\n1,007,36,2\n'
bad "no header" $DRIFT "missing field 'id'" '1,007,36\n'
bad "rows above the header are not a title" $DRIFT "missing field 'id'" '1,007,36\nid,zip,age\n2,1,1\n'
bad "nor is a row that lacks one cell" $DRIFT "missing field 'id'" '1,007,36,\nid,zip,age,more\n2,1,1,1\n'
bad "an empty file" $FAILED "in.csv: has no header" ''
bad "a null in a required field" $BAD_VALUE "row 2: field 'id'" 'id,zip,age\n1,a,1\n,b,2\n'
bad "a string too long for its array" $BAD_VALUE "row 1: field 'zip'" 'id,zip,age\n1,123456789,1\n'
bad "a short last row" $FAILED "in.csv: row 2 is malformed, on line 3: it has 2 cells, expected 3" \
    'id,zip,age\n1,a,1\n2,b'
bad "a long last row" $FAILED "line 3: it has 4 cells" 'id,zip,age\n1,a,1\n2,b,2,2\n'
bad "a quote that is never closed" $FAILED "line 3: a quote is not closed" 'id,zip,age\n1,a,1\n2,b,"2'
bad "one that would swallow later rows" $FAILED "line 2: a quote is not closed [" \
    'id,zip,age\n1,"a,1\n2,b,2\n3,c,3\n'
bad "a long row among mixed line endings" $FAILED "line 3:" 'id,zip,age\n1,a,1\r\n2,b,2,2\n'
bad "a long row after a line of spaces" $FAILED "line 4:" 'id,zip,age\n1,a,1\n \n2,b,2,2\n'
bad "control characters in a name" $DRIFT "extra field 'a\\033[2J'" 'id,zip,age,a\033[2J\n1,a,1,1\n'

people 100000 >in.csv
echo 1.7,a,1 >>in.csv
refused "a bad value after many batches" $BAD_VALUE \
    "row 100001: field 'id' of in.csv is '1.7', which is not a whole number (expected int64)" \
    person in.csv out.parquet
check "it is the only finding" test "$(wc -l <<<"$output")" -eq 1
{ people 500000 && echo 1,a; } >in.csv
refused "a malformed row after many batches" $FAILED "line 500002:" person in.csv out.parquet

printf 'note,zip,id\nx,007,1\n' >in.csv
gives "backward" $'id,zip,age\n1,007,' backward in.csv
printf 'id,zip,"a\nb"\r\n1,007,1\r\n' >in.csv
gives "a line break in the header loses no rows" $'id,zip,age\n1,007,' backward in.csv
printf 'years,zip,id\n36,007,1\n' >in.csv
gives "rename gives a column its field's type" $'id,zip,age\n1,007,36' renamed in.csv
printf 'zip,name\n"",""\n,\n' >in.csv
gives "a row of empty strings is not blank" $'zip,name\n"",""' strings in.csv
printf 'a;b;c\n1;id;36\n' >in.csv
gives "exact_by_position" $'id,zip,age\n1,id,36' by_position in.csv
printf 'id,address,events,metrics\n1,,,\n' >in.csv
refused "a nested field" $INVALID "field 'address' of in.csv is a struct, list or map" \
    nested in.csv out.parquet

# Where names are not compared, the first row may be data.
printf '1,007,36\n2,10115,\n' >in.csv
gives "no header, by position" "$expected" by_position in.csv
gives "the same, said to have one" $'id,zip,age\n2,10115,' by_position in.csv has_header
printf 'x,007,36\n2,10115,\n' >in.csv
refused "a first row that may be either" $INVALID "could be a header or data; to say which, set .header" \
    by_position in.csv out.parquet

printf 'id,zip,age_\n1,007,36\n' >in.csv
expect "a renamed column of numbers is warned of" 0 "nothing feeds field 'age', and 'age_' goes unused" \
    pipe backward in.csv result.csv

printf 'zip,name\n"a\\\\b","say \\"hi\\", then go"\n' >in.csv
gives "Spark's escapes" $'zip,name\na\\b,"say ""hi"", then go"' strings in.csv
printf 'zip,name\n1,"a"\n' >more.csv
refused "they are not mixed with others by appending" $INVALID "has a backslash before each quote" \
    strings more.csv in.csv append
printf 'zip,name\n"C:\\",x\n' >in.csv
gives "a backslash that escapes nothing" $'zip,name\nC:\\,x' strings in.csv
printf 'zip,name\n"a\r\nb",x\r\nc,y\n' >in.csv
gives "a line break in a cell, among mixed line endings" $'zip,name\n"a\r\nb",x\nc,y' strings in.csv
printf 'zip, name\n a,  b\n' >in.csv
gives "only one space after a delimiter is left out" $'zip,name\n a, b' strings in.csv

printf 'utc\n2024-01-02 03:04:05 UTC\n2024-01-02 04:04:05 +01:00\n' >in.csv
pipe scalars in.csv result.csv
check "a zone after a space" test "$(grep -c ',2024-01-02 03:04:05+00,' result.csv)" -eq 2
printf 'day,utc\n02/01/2024,02/01/2024 03:04\n' >in.csv
pipe scalars in.csv result.csv date_format=%d/%m/%Y
check ".date_format" grep -q ',2024-01-02,,2024-01-02 03:04:00+00,' result.csv
for day in 30/02/2024 02/01/24 2024-01-02; do
    printf 'day\n%s\n' $day >in.csv
    refused ".date_format refuses $day" $BAD_VALUE "is '$day', which is not a date" \
        scalars in.csv out.parquet date_format=%d/%m/%Y
done

people 400000 >clean.csv
sed -e '300000s/$/\r/' -e '350000s/$/\n  /' clean.csv >in.csv
pipe person in.csv result.csv
check "a late change of line ending loses and repeats no row" cmp clean.csv result.csv

wide() { echo "id,zip,age,$(seq -s, -f 'c%g' "$1")" && echo "1,007,36,$(seq -s, "$1")"; }
wide 500 >in.csv
gives "many unused columns" $'id,zip,age\n1,007,36' backward in.csv
wide 20000 >in.csv
refused "too many" $FAILED "has more than 10000 columns" backward in.csv out.parquet

for packer in gzip:gz zstd:zst; do
    name=in.csv.${packer#*:} packer=${packer%:*}
    echo "$expected" | "$packer" >"$name"
    gives "$packer" "$expected" person "$name"
    truncate -s -5 "$name"
    refused "$packer, cut short" $FAILED "$name: is cut short" person "$name" out.parquet
done
echo "$expected" | gives "the standard input" "$expected" person -
