# What a JSON Schema says of keys, nulls and JSON's own types holds for each row.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

import_text '{"title": "r", "type": "object", "required": ["n", "note"], "if": {}, "properties": {
    "n": {"type": "integer", "multipleOf": 1}, "note": {"type": ["string", "null"]},
    "ok": {"type": "boolean"}, "s": {"enum": ["open", "closed"]}, "any": {},
    "day": {"type": "string", "format": "date"}, "at": {"type": "string", "format": "date-time"},
    "in": {"type": "object", "required": ["a", "b"], "additionalProperties": false,
           "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}}}}}' -o r.h 2>/dev/null

cat >good.jsonl <<'END'
{"n":1,"note":null,"other":[1]}
{"n":1.5e2,"note":"x","ok":true,"s":"open","any":{},"day":"2024-02-29","at":"2024-02-29T10:00:00+01:00"}
END
expect "good rows, and what was not checked" 0 "Not checked: \"multipleOf\", in field 'n'.
Not checked: a value of any type, in field 'any'.
Not checked: \"if\".
no faults in 2 rows" ctdc validate r.h r good.jsonl --good kept.jsonl
expect "no null is written where none may be" 0 '{"n":1,"note":null,"other":[1]}
"n":150,' cat kept.jsonl
expect "the list in JSON" 0 '"unchecked": [' ctdc validate r.h r good.jsonl --format=json
expect "a policy that is named holds" 1 "extra field 'other'" ctdc validate r.h r good.jsonl --policy exact

cat good.jsonl - >bad.jsonl <<'END'
{"n":"007","note":"x"}
{"n":1,"note":"x","ok":"yes"}
{"n":1}
{"n":1,"note":"x","ok":null}
{"n":1,"note":"x","s":"R_S_open"}
{"n":1,"note":"x","day":"2024-02-29T00:00"}
{"n":1,"note":"x","at":"2024-02-29 10:00:00"}
{"n":1,"note":"x","in":{"a":1}}
{"n":1,"note":"x","in":{"a":1,"c":2}}
{"N":1,"note":"x"}
END
expect "each bad row" 1 "row 3: field 'n' is '\"007\"', which is not a JSON number
row 4: field 'ok' is '\"yes\"', which is not JSON's true or false
row 5: field 'note' is left out, though it is required
row 6: field 'ok' is null, though it may only be left out
row 7: field 's' is 'R_S_open', which is not one of its enumerators
row 8: field 'day'
row 9: field 'at'
row 10: field 'in.b'
row 11: extra field 'in.c'
row 12: field 'n'
2 good, 10 bad" ctdc validate r.h r bad.jsonl

printf '{"n":1,"note":null,"at":"%s"}\n' 2024-02-29T10:00:00.123456789Z 1998-12-31t15:59:60-08:00 \
    2024-02-29T10:00:00.1234567890123z >fine.jsonl
expect "times that a timestamp cannot hold are valid" 0 "no faults in 3 rows" ctdc validate r.h r fine.jsonl
expect "but are not cut to be kept" 1 "has too many digits after the point
is a leap second
0 good, 3 bad" ctdc validate r.h r fine.jsonl --good kept.jsonl
echo '{"n":1,"note":null,"at":"1998-12-31T23:58:60Z"}' >fine.jsonl
expect "a leap second ends a day" 1 "is not a time that exists" ctdc validate r.h r fine.jsonl

# choice KEYWORDS MORE: the first go beside the choice, and the second in each of its branches.
choice() {
    import_text '{"title": "r", '"$1"' "oneOf": [
        {'"$2"' "properties": {"by": {"const": "card"}, "n": {"type": "integer"}}},
        {'"$2"' "properties": {"by": {"const": "bank"}}}]}' -o r.h
}
echo '{"by":"bank","n":"x"}' >bank.jsonl
echo '{"by":"card","n":"x"}' >card.jsonl
expect "a key that another branch leaves open" 0 "field 'n' is a value that only some branches" choice '' ''
expect "refuses no row of that branch" 0 "Not checked: a value that only some branches of a choice describe
no faults" ctdc validate r.h r bank.jsonl --good kept.jsonl
check "which is kept whole" cmp bank.jsonl kept.jsonl
choice '' '"additionalProperties": false,' 2>/dev/null
expect "one that the others forbid is checked" 1 "field 'n'" ctdc validate r.h r card.jsonl
choice '"unevaluatedProperties": false,' '' 2>/dev/null
expect "also if the choice forbids it" 1 "field 'n'" ctdc validate r.h r card.jsonl

import_text '{"title": "r", "properties": {"n": {"type": "integer"}}, "additionalProperties": false}' -o r.h
printf 'n,other\n1,2\n' >rows.csv
expect "a closed object has no other column" 1 "extra field 'other'" ctdc validate r.h r rows.csv
expect "and it is exported so" 0 '"additionalProperties": false
"type": "integer"' ctdc export --to json-schema r.h r
