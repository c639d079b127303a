# What is wrong with one row of JSON is named, and is a fault of that row alone.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/validate.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/validate.sh"

row_has 'int64_t id;'
both=$'{"id":1}\n{"id":3}'
while IFS='|' read -r line cause; do
    splits "a line with $line" 1 "row 2: is not valid JSON, on line 2: $cause" "$both" in.jsonl "{\"id\":1}\n$line\n{\"id\":3}\n"
done <<'END'
{"id":2,}|it has a trailing comma
{"id":2},|it has a trailing comma
// two|it has a comment
{"id":2 /* two */}|it has a comment
```json|it is the code fence of Markdown
{'id':2}|a string has single quotes
{"id":"\xe9"}|it is not UTF-8
{"id":"\\ud800"}|a string has half of a surrogate pair
{"id":02}|a number starts with a zero
{"id":|it is cut short
END
splits "an array in a fence, with a comment and a trailing comma" 1 "line 1: it is the code fence
line 2: it has a comment
line 3: the array has a trailing comma" "$both" in.json '\x60\x60\x60\n// all\n[{"id":1},{"id":3},]\n'
splits "a broken row of many lines" 1 "row 2: is not valid JSON, on line 5: a colon is missing
2 good, 1 bad" "$both" in.json '[\n {"id":1},\n {\n  "id":2,\n  "o"\t[\n   {"id":4}\n  ]\n },\n {"id":3}\n]'
echo '[{"id":1},{"id" 2},{"id":3}]' >in.json
expect "one whose end cannot be told" 2 "is malformed, on line 1: a colon is missing" validate in.json
printf '{"id":%s}\n' "$(printf '[%.0s' $(seq 100000))" >in.json
expect "endless nesting" 1 "it nests too deep" validate in.json

row_has 'int64_t id; struct inner { int32_t k; } *o CTDC_OPTIONAL; const char *note CTDC_OPTIONAL;'
splits "stray keys" 1 "row 2: extra field 'debug' [ctdc-extra]
row 3: extra field 'o.v' [ctdc-extra]
1 good, 2 bad" '{"id":1,"o":null,"note":null}' in.jsonl '{"id":1}\n{"id":2,"debug":1}\n{"id":3,"o":{"k":1,"v":2}}\n'
printf '{"id":1,"nota":"a"}\n{"id":2,"nota":"b"}\n' >in.jsonl
expect "a key that every row has is a column" 1 "    missing field 'note'
    extra field 'nota'" validate in.jsonl

row_has 'ctdc_timestamp utc; ctdc_local_timestamp_nanos local; ctdc_time_millis clock; float real; struct none {} labels;'
splits "RFC 3339, a float and an empty object" 0 "no faults" \
    '{"utc":"2024-03-01T06:58:30Z","local":"1969-12-31T23:59:50.00000001","clock":"10:00:00","real":0.1,"labels":{}}' in.jsonl \
    '{"utc":"2024-03-01 07:58:30+01","local":"1969-12-31 23:59:50.000000010","clock":"10:00","real":0.1,"labels":{}}'
expect "which Parquet cannot hold" 2 "field 'labels' of good.parquet is a struct with no fields" validate in.jsonl --good good.parquet
