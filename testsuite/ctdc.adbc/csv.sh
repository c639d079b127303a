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
same ".delimiter" 'id:zip:age\n1:007:36\n2:10115:\n' delimiter=:
same ".null_text" 'id,zip,age\n1,007,36\n2,10115,NA\n' null_text=NA
same ".skip_lines" 'id,of,export\nid,zip,age\n1,007,36\n2,10115,\n' skip_lines=1
echo "$expected" | iconv -t UTF-16 >in.csv
gives ".encoding" "$expected" person in.csv encoding=utf-16
refused "UTF-16 without .encoding" $FAILED 'set .encoding to "utf-16"' person in.csv out.parquet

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
bad "a space after each delimiter" $DRIFT "extra field ' zip'" 'id, zip, age\n1, 007, 36\n'
bad "a missing column" $DRIFT "missing field 'age'" 'id,zip\n1,007\n'
bad "a duplicate column" $DRIFT "[ctdc-duplicate]" 'id,zip,age,id\n1,007,36,2\n'
bad "a duplicate in another case" $DRIFT "[ctdc-duplicate]" 'id,zip,age,ID\n1,007,36,2\n'
bad "no header" $DRIFT "missing field 'id'" '1,007,36\n'
bad "rows above the header are not a title" $DRIFT "missing field 'id'" '1,007,36\nid,zip,age\n2,1,1\n'
bad "an empty file" $FAILED "in.csv: has no header" ''
bad "a null in a required field" $BAD_VALUE "row 2: field 'id'" 'id,zip,age\n1,a,1\n,b,2\n'
bad "a string too long for its array" $BAD_VALUE "row 1: field 'zip'" 'id,zip,age\n1,123456789,1\n'
bad "a short last row" $FAILED "in.csv: CSV Error on Line: 3
Expected Number of Columns: 3 Found: 2" 'id,zip,age\n1,a,1\n2,b'
bad "a long last row" $FAILED "Line: 3
Found: 4" 'id,zip,age\n1,a,1\n2,b,2,2\n'
bad "a quote that is never closed" $FAILED "unterminated quote" 'id,zip,age\n1,a,1\n2,b,"2'
bad "one that would swallow later rows" $FAILED "Line: 2; Value with unterminated quote found. [" \
    'id,zip,age\n1,"a,1\n2,b,2\n3,c,3\n'
bad "mixed line endings" $FAILED "a mix of LF and CRLF" 'id,zip,age\n1,a,1\r\n2,b,2\n'

people 100000 >in.csv
echo 1.7,a,1 >>in.csv
refused "a bad value after many batches" $BAD_VALUE \
    "row 100001: field 'id' of in.csv is '1.7', which is not a whole number (expected int64)" \
    person in.csv out.parquet
check "it is the only finding" test "$(wc -l <<<"$output")" -eq 1
{ people 500000 && echo 1,a; } >in.csv
refused "a malformed row after many batches" $FAILED "Line: 500002" person in.csv out.parquet

printf 'note,zip,id\nx,007,1\n' >in.csv
gives "backward" $'id,zip,age\n1,007,' backward in.csv
printf 'id,zip,"a\nb"\r\n1,007,1\r\n' >in.csv
refused "a line break in the header loses no rows" $FAILED "in.csv: " backward in.csv out.parquet
printf 'years,zip,id\n36,007,1\n' >in.csv
gives "rename gives a column its field's type" $'id,zip,age\n1,007,36' renamed in.csv
printf 'zip,name\n"",""\n,\n' >in.csv
gives "a row of empty strings is not blank" $'zip,name\n"",""' strings in.csv
printf 'a;b;c\n1;id;36\n' >in.csv
gives "exact_by_position" $'id,zip,age\n1,id,36' by_position in.csv
printf 'id,address,events,metrics\n1,,,\n' >in.csv
refused "a nested field" $INVALID "field 'address' of in.csv is a struct, list or map" \
    nested in.csv out.parquet
