# The keys of a JSON file are pinned at every depth, and its leaves are parsed without loss.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

first='{"id":1,"address":{"city":"Köln \"\\\n\u0001","zip":7},"events":[],"metrics":{"1":2,"-3":null}}'
second='{"id":2,"address":{"city":"","zip":null},"events":[{"at":5,"tags":["a",null]},{"at":6,"tags":[]}],"metrics":{}}'
both=$first$'\n'$second
echo "$both" >in.jsonl
pipe nested in.jsonl out.parquet
pipe nested out.parquet out.json
holds "nested rows survive JSON and Parquet" out.json "$both"
printf '\xef\xbb\xbf[\r\n%s,\r\n%s\r\n]' "$first" "$second" >in.json
pipe nested in.json array.json
holds "an array with a byte-order mark and CRLF" array.json "$both"
echo "${both//zip/code}" >in.json
pipe nested_renamed in.json renamed.json
holds "rename below the top" renamed.json "$both"
echo "${both//\"at\"/\"when\"}" >in.json
pipe nested_by_position in.json renamed.json
holds "by position, inside a list" renamed.json "$both"

printf '{"zip":"007","ID":1}\n{"ID":"2","zip":"a"}\n{"ID":3.0,"zip":"b"}' >in.json
gives "any order and case; an optional key left out" $'id,zip,age\n1,007,\n2,a,\n3,b,' person in.json
echo '{"id":1,"more":{"x":[1]},"zip":"a","age":2}' >in.json
gives "backward passes over a key" $'id,zip,age\n1,a,2' backward in.json
echo '[]' >in.json
gives "no rows" id,zip,age person in.json
expect "get a warning" 0 "in.json: has no keys, so no field was checked
0 rows" pipe person in.json result.csv
: >in.json
refused "an empty file is no data" $FAILED "in.json: is empty" person in.json out.parquet
mkdir parts
touch parts/{0,1}.json
refused "nor is a folder of them" $FAILED "is empty, as is each file before it" person parts out.parquet
echo '{"id":1,"zip":"a"}' >parts/0.json
expect "but one part may be empty" 0 "1.json: has no keys
1 rows" pipe person parts parts.csv

# bad NAME STATUS MESSAGE FROM TO: with FROM in the second row changed to TO.
bad() {
    printf '%s\n%s\n' "$first" "${second/"$4"/"$5"}" >in.json
    refused "$1" "$2" "$3" nested in.json out.parquet
}
bad "a renamed key" $DRIFT "extra field 'key'" '"id"' '"key"'
bad "a renamed key in a list" $DRIFT "extra field 'events[].when'" '"at":6' '"when":6'
bad "a key in two cases" $DRIFT "[ctdc-duplicate]" '"id"' '"ID"'
bad "a duplicate key" $FAILED 'duplicate key "id"' '"id":2' '"id":2,"id":3'
bad "a required key left out" $BAD_VALUE "row 2: field 'id'" '"id":2,' ''
bad "a fraction in a list" $BAD_VALUE \
    "row 2: field 'events[].at' of in.json is '1.7', which is not a whole number" 6 1.7
bad "an overflow" $BAD_VALUE "is '32768', which is out of range (expected int16)" 6 32768
bad "an exponent in an integer" $BAD_VALUE "is '1.2E+11', which has an exponent" 2 1.2E+11
bad "a number for a string" $BAD_VALUE \
    "row 2: field 'events[].tags[]' of in.json is '7', which is not a JSON string" '"a"' 7
bad "a bad map key" $BAD_VALUE "row 2: field 'metrics<key>' of in.json is 'x'" '{}' '{"x":1}'
bad "a number for a list" $FAILED "row 2: field 'events[].tags' of in.json is '3', which is not a JSON array" '["a",null]' 3
bad "a malformed last row" $FAILED "in.json: row 2 is not valid JSON, on line 2: it is cut short" '{}}' '{'
echo '{"id":1,"zip":"a","agee":3}' >in.json
refused "a renamed optional key" $DRIFT "missing field 'age'" person in.json out.parquet

awk 'BEGIN { for (i = 1; i <= 50000; i++) print "{\"id\":" i ",\"zip\":\"a\"}" }' >in.json
echo '{"id":0,"zip":"a","late":1}' >>in.json
refused "a key that only the last row has" $DRIFT "extra field 'late'" person in.json out.parquet

long=1234567890123456789012345678.0123456789
echo "{\"amounts\":[\"$long\"]}" >in.json
pipe ledger in.json out.json
holds "a long decimal keeps its digits" out.json "{\"amounts\":[$long]}"
echo "{\"amounts\":[$long]}" >in.json
pipe ledger in.json out.json
holds "and so it does without quotes" out.json "{\"amounts\":[$long]}"
echo '{"id":9007199254740993.0,"zip":"\u00e9\ud83d\ude00"}' >in.json
gives "a number that no double holds, and escapes" $'id,zip,age\n9007199254740993,é😀,' person in.json
echo '{"f64":1e-400}' >in.json
refused "a number that would become zero" $BAD_VALUE "is '1e-400', which is out of range" \
    scalars in.json out.parquet

for end in ',' $',\n' '' ',{"id":2'; do
    printf '[{"id":1,"zip":"a"}%s' "$end" >in.json
    refused "an array cut off after '$end'" $FAILED "in.json: is cut short" person in.json out.parquet
done
printf '[{"id":1,"zip":"a"},[]' >in.json
refused "one cut off after an inner array" $FAILED "in.json: " person in.json out.parquet

echo '{"id":1,"zip":"a","age_":3}' >in.json
expect "a renamed key of numbers is warned of" 0 "nothing feeds field 'age', and 'age_' goes unused" \
    pipe backward in.json result.csv
echo '{"id":1,"zip":"a","age":3,"\u001b[2J":1,"id\u0000":2}' >in.json
refused "control characters in keys" $DRIFT "extra field '\\033[2J'
extra field 'id\\000'" person in.json out.parquet

keys() { awk -v n="$1" 'BEGIN { for (i = 1; i <= n; i++) print "{\"id\":" i ",\"zip\":\"a\",\"k" i "\":1}" }'; }
keys 20000 >in.json
expect "many unused keys" 0 "20000 rows" pipe backward in.json result.csv
keys 250000 >in.json
refused "too many" $FAILED "has more than 250000 different keys" backward in.json out.parquet
