# No value of a CSV file is changed by a guess, and a malformed row spoils no other.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/validate.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/validate.sh"

row_has 'int64_t id; const char *text CTDC_OPTIONAL;'
splits "a quote that is not closed" 1 "row 2: is malformed, on line 3: a quote is not closed" \
    $'id,text\n1,a\n3,c\n4,d' in.csv 'id,text\n1,a\n2,"5 inch\n3,c\n4,"d"\n'
stray='id,text\n1,a\n2,"5 inch\r\n3,c\n\n4,6 inch"\n5,e\n'
splits "a stray quote that a later line closes" 1 "row 2: is malformed, on line 3: a quote that may be stray
if they are one cell, use --quote '\"'" $'id,text\n1,a\n5,e' in.csv "$stray" --bad bad.csv
check "loses no line" grep -qF '5 inch\u000d\u000a3,c\u000a\u000a4,6 inch' bad.csv
expect "unless the quote is named" 0 "no faults in 3 rows" validate in.csv --quote '"'
printf 'id,text\n1,"a\nb,c\nd,e"\n2,"a\n3, c\n4, d"\n3,"a\n1,000"\n4,"a,b\n2,c\n3,d"\n5,"a\n2,b\nc"\n' >in.csv
expect "other cells of several lines are cells" 0 "no faults in 5 rows" validate in.csv
row_has 'const char *a, *b; int c;'
printf 'a,b,c\nx,",1\nx,",2\n' >in.csv
expect "ditto marks" 1 "on line 2: a quote that may be stray" validate in.csv
row_has 'const char *a, *b, *c;'
expect "strings alone cannot tell" 0 "no faults in 1 row" validate in.csv
row_has 'int64_t id; const char *text CTDC_OPTIONAL;'
printf '9,\nid,text\n1,a\n' >in.csv
expect "a row above the header" 2 "line 1 is like a row, but is above the header; if it is a title, use --skip-lines" \
    validate in.csv
expect "is a title if it is skipped" 0 "no faults in 1 row" validate in.csv --skip-lines 1
printf 'Sales,\n2024\nid,text\n1,a\n' >in.csv
expect "a title that may be a torn row" 0 "line 2 was taken for a title
1 warning" validate in.csv
splits "a byte of Latin-1" 1 "row 1: is malformed, on line 2: it is not UTF-8; save it as UTF-8, or use --encoding" \
    $'id,text\n2,b' in.csv 'id,text\n1,caf\xe9\n2,b\n' --bad bad.csv
check "is kept among the bad rows" grep -qF '1,caf\udce9' bad.csv
splits "a cell too many, though it is empty" 1 "row 2: is malformed, on line 3: it has 3 cells, expected 2" \
    $'id,text\n1,a' in.csv 'id,text\n1,a\n2,500,\n'
splits "a delimiter after every row" 0 "no faults" $'id,text\n1,a\n2,b' in.csv 'id,text\n1,a,\n2,b,\n'
splits "a code fence" 1 "it is the code fence of Markdown" $'id,text\n1,a' in.csv '\x60\x60\x60csv\nid,text\n1,a\n\x60\x60\x60\n'
splits "empty rows are counted" 0 "in.csv: 2 empty rows were skipped" $'id,text\n1,a' in.csv 'id,text\n,\n1,a\n\n,\n'
expect "in JSON too" 0 '"empty_rows": 2' validate in.csv --format=json

quoted='id,text\n1,"say \\"hi\\" now"\n2,"C:\\new\\\\table"\n'
splits "a backslash that may be text is text" 1 'row 1: is malformed
if \" stands for a quote, use --escape' $'id,text\n2,C:\\new\\\\table' in.csv "$quoted"
splits "with --escape, it stays before a letter" 0 "no faults" $'id,text\n1,"say ""hi"" now"\n2,C:\\new\\table' \
    in.csv "$quoted" --escape "\\"

beside='id,text,\n1,a,\n2,b,note\n'
splits "a note beside the table" 1 "row 2: is malformed, on line 3: it has a value in column 3, which has no name" \
    $'id,text\n1,a' in.csv "$beside"
splits "is a column if the rule allows one" 0 "no faults" $'id,text,column3\n1,a,\n2,b,note' in.csv "$beside" --policy backward
expect "and in a sample" 0 "column3" ctdc import --infer in.csv
printf 'name\nAnn\nSmith; John\nBob\n' >in.csv
expect "a sample of one column has no title" 0 "const char *name;" ctdc import --infer in.csv
printf 'a,b,c\tid\nx\t1\n' >in.tsv
expect "one of tabs may have commas in a name" 0 "int64_t id;" ctdc import --infer in.tsv

{ printf 'id,text\n1,"a\n' && yes "2,$(printf %0999d 0)" | head -n 17000 && echo '3,"b"'; } >long.csv
expect "a stray quote far from the next" 1 "17001 good, 1 bad" validate long.csv
sed -i '$s/.*/"/' long.csv
expect "a cell that is too long" 2 "has a row of more than 16 MB, on line 2" validate long.csv

row_has 'int32_t count; double weight;'
splits "a point that may part thousands" 1 "row 2: field 'count' is '12.000', which may have a thousands point
row 3: field 'weight' is '1.250', which may have a thousands point; if that is a decimal point, use --decimal-point" \
    $'count,weight\n950,3.0' in.csv 'count;weight\n950;3\n12.000;4\n5;1.250\n'
splits "--decimal-point" 0 "no faults" $'count,weight\n12,1.25' in.csv 'count;weight\n12.000;1.250\n' --decimal-point
splits "another value of the column settles it" 0 "no faults" $'count,weight\n1,1.25\n2,0.5' in.csv 'count;weight\n1;1.250\n2.0;0.500\n'
splits "so do commas between the cells" 0 "no faults" $'count,weight\n12,1.25' in.csv 'count,weight\n12.000,1.250\n'
splits "tabs do only for a real" 1 "row 1: field 'count'" $'count,weight\n2,1.25' in.csv 'count\tweight\n12.000\t1\n2\t1.250\n'

row_has 'ctdc_timestamp at;'
while IFS='|' read -r format text moment; do
    splits "the format $format" 0 "no faults" $'at\n'"$moment" in.csv "at\n$text\n" --date-format "$format"
done <<'END'
%d/%m/%Y %H:%M:%S|28/11/2023 19:00:07|2023-11-28 19:00:07+00
%d/%m/%Y %H:%M %z|28/11/2023 00:10 +0530|2023-11-27 18:40:00+00
%m/%d/%Y %I:%M:%S.%f %p %Z|11/28/2023 07:00:07.25 PM GMT|2023-11-28 19:00:07.25+00
%d.%m.%Y %T|28.11.2023 19:00:07 -01:00|2023-11-28 20:00:07+00
END
TZ=XXX5 splits "seconds since 1970, in any zone" 0 "no faults" $'at\n2023-11-28 19:00:07+00' in.csv 'at\n1701198007\n' --date-format %s
splits "a zone that has no offset" 1 "is '28/11/2023 19:00 EST'" at in.csv 'at\n28/11/2023 19:00 EST\n' --date-format '%d/%m/%Y %R %Z'
expect "PM on a clock of 24 hours" 2 "needs both %I and %p" validate in.csv --date-format '%F %H:%M %p'
row_has 'ctdc_date day;'
splits "a time is not dropped from a date" 1 "has a time of day" day in.csv 'day\n28/11/2023 19:00\n' --date-format '%d/%m/%Y %R'

echo old | tee good.csv >bad.csv
expect "a run that could not check" 2 "could not be checked" validate absent.csv --good good.csv --bad bad.csv
check "empties no earlier file" test "$(cat good.csv bad.csv)" = $'old\nold'

mkdir out
row_has 'int64_t id;'
{ echo id && seq 3000000; } >long.csv
CC=$TARGET_CC "$CTDC" validate row.h row long.csv --good out/good.csv &
while kill -0 $! 2>/dev/null && ! compgen -G 'out/.ctdc-*' >/dev/null; do :; done
kill $!
wait $! || true
check "a run that is stopped leaves no draft" test -z "$(ls -A out)"

row_has 'CTDC_MAYBE(int) id; int count CTDC_DEFAULT(1);'
printf 'Orders, March\nid,count\nxx,99\n' >in.csv
expect "a header that names no field" 2 "its header names none of the fields; if that line is a title, use --skip-lines" \
    validate in.csv --policy backward
printf 'id,other\n1,99\n' >in.csv
expect "and one that names only one" 0 "no faults in 1 row" validate in.csv --policy backward
