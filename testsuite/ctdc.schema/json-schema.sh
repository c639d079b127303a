# ctdc import on JSON Schema: types, rules, references, and what is left unchecked.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

expect "what is not checked gets a warning" 0 "field 'lines[].boxes' has \"multipleOf\", which is not
field 'gift' has a default that its field cannot take
field 'payment' has a choice between schemas, which is not checked
field 'extra' is a choice between types, which has no C form, so it is not checked" \
    ctdc import -o order.h "$fixtures/order.schema.json"
check "every construct" cmp order.h "$fixtures/order.h.txt"
check "it compiles" compiles order.h -std=c89
check "also without the plugin" plain_cc -Wall -Wextra -Werror -fsyntax-only order.h
echo 'struct bulk { double price; int64_t quantity CTDC_RANGE(1, 5000); };' >>order.h
expect "a bound holds at compile time" 1 "'quantity' has the range 1 to 5000, which is not within" \
    ctdc check order.h bulk line --policy backward

object() { printf '{"title": "r", "required": ["f"], "properties": {"f": %s}%s}' "$1" "${2:+, $2}"; }
# becomes TEXT SCHEMA [KEYWORDS]: the schema of a field called f, in a header that compiles.
becomes() {
    expect "$1" 0 "$1" import_text "$(object "$2" "${3:-}")"
    count=$((count + 1))
    ctdc import --prefix "n${count}_" schema.json 2>/dev/null >>all.h
}
refuses() { expect "$1" 2 "$1" import_text "$(object "$2")"; }

becomes 'int64_t f CTDC_RANGE(INT64_MIN, 9) CTDC_JSON(required)' \
    '{"type": "integer", "maximum": 10, "exclusiveMaximum": true}'
becomes 'double f CTDC_RANGE(4.94065645841247e-324, __builtin_inf()) CTDC_JSON(required)' \
    '{"type": "number", "exclusiveMinimum": 0}'
becomes 'CTDC_MAYBE(float) f CTDC_JSON(required, nullable);' '{"type": "number", "format": "float", "nullable": true}'
becomes 'int64_t f CTDC_RANGE(1, 3) CTDC_JSON(required)' '{"enum": [3, 1, 2]}'
becomes 'has a list of values with gaps' '{"enum": [3, 1, 1]}'
becomes 'has a range that leaves no value' '{"type": "integer", "minimum": 1e30}'
becomes "has a pattern that CTDC_PATTERN cannot state, '^(?!a)'" '{"pattern": "^(?!a)"}'
becomes 'has a second pattern' '{"allOf": [{"pattern": "a"}, {"pattern": "b"}]}'
becomes 'CTDC_MAP(const char *, int64_t) f CTDC_UNCHECKED(
has a rule for the values of a map' '{"additionalProperties": {"type": "integer", "minimum": 1}}'
becomes 'CTDC_LIST(double) f CTDC_UNCHECKED(
has items that differ by position' '{"items": [{"type": "integer"}, {"type": "number"}]}'
becomes 'int64_t) g CTDC_DEFAULT(2) CTDC_JSON(optional);' '{"properties": {"g": {"type": "integer", "default": 2.0}}}'
becomes 'is a value of any type' 'true'
becomes 'int64_t f CTDC_JSON(required)' '{"type": "integer"}' \
    '"anyOf": [{"properties": {"f": {"minimum": 5}}}, {"required": ["f"]}]'
becomes 'is an array of any values' '{"anyOf": [{"items": {"type": "string"}}, {"type": "array"}]}'
# shellcheck disable=SC2016 # the dollars are JSON Schema's
{
    becomes "field 'f[]' is a collection of itself" '{"items": {"$ref": "#/properties/f"}}'
    becomes 'is a value of any type' '{"$ref": "#/properties/f"}'
    becomes 'bool f CTDC_JSON(required)' '{"$ref": "#/definitions/a~1b%20c"}' \
        '"definitions": {"a/b c": {"type": "boolean"}}'
    becomes 'bool f CTDC_JSON(required)' '{"$ref": "#flag"}' '"$defs": {"a": {"$anchor": "flag", "type": "boolean"}}'
    refuses "field 'f' refers to '#/\$defs/a', which does not exist" '{"$ref": "#/$defs/a"}'
    refuses "refers to 'money.json'; if another file defines it" '{"$ref": "money.json"}'

    mkdir -p v1 v2
    object '{"$ref": "v2/money.json"}' >by-path.json
    object '{"$ref": "../common/cash#/$defs/cents"}' '"$id": "https://a.test/x/r"' >by-id.json
    object '{"$ref": "https://b.test/money.json"}' >by-name.json
    echo '{"type": "string"}' >v1/money.json
    echo '{"$id": "https://a.test/common/cash", "$ref": "#/$defs/cents",
        "$defs": {"cents": {"type": "integer"}}}' >v2/money.json
}
becomes 'int64_t f CTDC_RANGE(5, 5)' '{"type": "integer", "const": 5, "minimum": 0}'
becomes 'f CTDC_PATTERN("a-a") ' '{"enum": ["a-a", "b-"], "pattern": "^a"}'
becomes 'CTDC_UNCHECKED_STRUCT("a number of properties")' \
    '{"properties": {"a": {"type": "integer"}}, "minProperties": 1}'
becomes 'a CTDC_JSON(optional, closed);' \
    '{"properties": {"a": {"type": "integer"}}, "additionalProperties": false}'
becomes 'CTDC_PATTERN(".") CTDC_DEFAULT("é")' \
    '{"properties": {"g": {"type": "string", "pattern": "^[\\s\\S]$", "default": "é"}}}'
becomes 'CTDC_LIST(uint16_t) f' '{"items": {"type": "integer", "format": "uint8"}}'
becomes 'has no "type", but is held to the one that its keywords are about' '{"minimum": 1}'
refuses "has a \"required\" that is no array" '{"required": "a"}'
check "all of those compile" compiles all.h
expect "a file, by its path" 0 "int64_t f CTDC_JSON" ctdc import by-path.json v2/money.json
expect "by its id" 0 "int64_t f CTDC_JSON" ctdc import v2/money.json by-id.json
expect "by its name" 0 "int64_t f CTDC_JSON" ctdc import by-name.json v2/money.json
expect "unless two have that name" 2 "refers to" ctdc import by-name.json v?/money.json
printf '{"schemaType": "JSON", "schema": %s, "references": [%s]}' "$(as_json_string by-name.json)" \
    '{"name": "https://b.test/money.json", "subject": "m", "version": 1}' >reply
printf '{"schemaType": "JSON", "subject": "m", "version": 1, "schema": %s}' \
    "$(as_json_string v2/money.json)" >other
expect "a registry's reference" 0 "int64_t f CTDC_JSON" ctdc import reply other

expect "an array of rows" 0 "struct rows {" \
    import_text "{\"type\": \"array\", \"items\": $(object '{"type": "string"}')}" --name rows
expect "no object" 2 "is not an object with properties" import_text '{"type": "object"}'
refuses "field 'f' has the type \"int\", which JSON Schema lacks" '{"type": "int"}'
refuses "field 'f' has a \"minimum\" that is no number" '{"minimum": "1"}'
refuses "field 'f' has 5 where a schema should be" 5

expect "a trailing comma" 2 "schema.json:1:20: broken JSON: there is a trailing comma" \
    import_text '{"type": "object", }'
expect "in an array too" 2 "trailing comma" import_text '{"required": ["a",
]}'
expect "a Markdown fence" 2 "schema.json:1:1: broken JSON: there is a Markdown fence" \
    import_text $'```json\n{}\n```'
expect "after some words" 2 "Markdown fence" import_text $'Here it is:\n```json\n{}\n```'
expect "a comment of another language" 2 "there is a comment" import_text $'{# why\n}'
expect "a comment with no end" 2 "this comment never ends" import_text '{/* why }'
expect "JavaScript's comments are read" 0 "bool f" import_text "// why
$(object '{"type": /* how */ "boolean"}')"

echo '#include <ctdc.h>
struct a { int n CTDC_JSON(requird); };
struct b { int n CTDC_JSON(required, nullable); };' >marks.c
expect "a mark that is misused" 1 "'n' has a CTDC_JSON that is not 'required' or 'optional'
'n' is not optional, so its CTDC_JSON cannot be" plugin_cc -fsyntax-only marks.c
