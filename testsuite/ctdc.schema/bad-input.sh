# ctdc import on bad input: each error names its cause and its place, and nothing is written.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

# refuses MESSAGE JSON
refuses() { expect "$1" 2 "$1" import_text "$2"; }
# refuses_avro MESSAGE TYPE, refuses_spark MESSAGE TYPE: the type of a field called f.
refuses_avro() { refuses "$1" "$(record "{\"name\": \"f\", \"type\": $2}")"; }
refuses_spark() { refuses "$1" "$(struct "{\"name\": \"f\", \"type\": $2}")"; }

refuses "the input is empty" $' \n'
refuses "schema.json:2:15: broken JSON: ':' expected" $'{"type": "record",\r\n  "größe" "abc"}'
refuses "schema.json:1:17: broken JSON: '}' expected near end of file" '{"type": "record"'
refuses "schema.json:1:20: broken JSON: duplicate object key" '{"type": "a", "type": "b"}'
refuses "schema.json:3:2: broken JSON: there is more after the schema" "$(record '')"$'\n\n }'
refuses "schema.json:1:1: broken JSON: the text is not UTF-8" $'\xff\xfe{'
refuses 'the JSON has no "type", "schema" or "metaData"' '{"name": "r"}'
refuses "the schema is not a record or an enum" '"string"'
refuses "the schema has 5 where the name of a type should be" '5'

refuses 'line 1, column 10 of "schema": broken JSON' '{"schema": "{\"type\": }"}'
refuses '"schema" must be a string of JSON' '{"schema": {}}'
refuses 'the registry replied with error 40401: "Subject not found."' \
    '{"error_code": 40401, "message": "Subject not found."}'
refuses "the registry's schema is PROTOBUF, not AVRO or JSON; check the struct that protobuf-c generates" \
    '{"schemaType": "PROTOBUF", "schema": "message M {}"}'
refuses "this Delta log has no metaData" $'{"commitInfo": {}}\n{"add": {}}'
refuses "schema.json:3:9: broken JSON" $'{"commitInfo": {}}\n{"metaData": {}}\n{"add": ]'
refuses "the schema is not a struct" '{"metaData": {"schemaString": "\"long\""}}'

refuses_avro "field 'f[].g<value>' has 'int' twice in a union" \
    '{"type": "array", "items": {"type": "record", "name": "s", "fields": [
        {"name": "g", "type": {"type": "map", "values": ["int", "string", "int"]}}]}}'
refuses_avro "field 'f' is the union [], which" '[]'
refuses_avro "field 'f' has 'null' twice in a union" '["null", "null", "int"]'
refuses_avro "field 'f' has \"aliases\" that are no array" '"int", "aliases": "g"'
refuses_avro "field 'f' has an alias called 5" '"int", "aliases": [5]'
refuses_avro "field 'f' has a union directly in a union" '["null", ["int"]]'
refuses_avro "field 'f' has the unknown type 'com.acme.money'; if another" '"com.acme.money"'
refuses_avro "field 'f[]' has no type" '{"type": "array"}'
refuses_avro "field 'f' defines the type 'r' a second time" "$(record '')"
refuses_avro "field 'f' has a type with no name" '{"type": "record", "fields": []}'
refuses_avro "field 'f' has no array of \"fields\"" '{"type": "record", "name": "s"}'
refuses_avro "field 'f' has a namespace called 5" '{"type": "enum", "name": "e", "namespace": 5}'
refuses_avro "field 'f' is an enum with no \"symbols\"" \
    '{"type": "enum", "name": "e", "symbols": []}'
refuses_avro "field 'f' has the symbol 'A' twice" \
    '{"type": "enum", "name": "e", "symbols": ["A", "A"]}'
refuses_avro "field 'f' has the symbol 'A };\\n', which no C enumerator can spell" \
    '{"type": "enum", "name": "e", "symbols": ["A };\n"]}'
refuses_avro "field 'f' is a fixed, whose \"size\" must be from 1" \
    '{"type": "fixed", "name": "x", "size": 0}'
refuses_avro "field 'f' is a decimal of 39 digits, which has no C form" \
    '{"type": "bytes", "logicalType": "decimal", "precision": 39}'
refuses_avro "field 'f' appears twice" '"int"}, {"name": "f", "type": "int"'
refuses 'the schema has a field called "a\u0000b", which is no name' \
    "$(record '{"name": "a\u0000b", "type": "int"}')"
refuses "the schema has a field whose name is longer than 1024 bytes" \
    "$(record "{\"name\": \"$(printf 'a%.0s' {1..1025})\", \"type\": \"int\"}")"

while read -r value type; do
    refuses_avro "field 'f' has the default $value, which does not fit" "$type, \"default\": $value"
done <<'END'
2147483648 "int"
2147483649 {"type": "int", "logicalType": "date"}
1.5 "long"
1e39 "float"
"1" "double"
0 "boolean"
null "string"
5 ["null", "string"]
{} {"type": "array", "items": "int"}
"B" {"type": "enum", "name": "e", "symbols": ["A"]}
"Ā" {"type": "bytes", "logicalType": "decimal", "precision": 9}
END

refuses_spark "field 'f' has the type 'interval day', which has no C form" '"interval day"'
refuses_spark "field 'f[]' has the type 'interval'" '{"type": "array", "elementType": "interval"}'
refuses_spark "field 'f' has the type 'decimal(39,0)'" '"decimal(39,0)"'
refuses_spark "field 'f' has the type 'decimal(5,'" '"decimal(5,"'
refuses_spark "field 'f<key>' has no C form" \
    '{"type": "map", "keyType": "date", "valueType": "long"}'
refuses_spark "field 'f' has \"nullable\": \"no\", which must be" '"long", "nullable": "no"'

# nested LEVELS OPENING: a field, then arrays to that depth.
nested() {
    yes "$2" | head -n $(($1 - 1)) | tr -d '\n'
    printf '"long"'
    yes '}' | head -n $(($1 - 1)) | tr -d '\n'
}
avro_array='{"type": "array", "items": '
import_text "$(record "{\"name\": \"f\", \"type\": $(nested 256 "$avro_array")}")" -o deep.h
check "256 levels import and compile" compiles deep.h
check "and export" ctdc export --to avro -o deep.avsc deep.h r
refuses_avro "field 'f[][][][][][][].(...)[][][][][][][][]' is nested more than 256 levels deep" \
    "$(nested 257 "$avro_array")"
refuses_spark "is nested more than 256 levels deep" \
    "$(nested 257 '{"type": "array", "elementType": ')"
refuses_avro "the schema is nested more than 256 levels deep" "$(nested 200000 "$avro_array")"

# Whatever an error or a warning quotes must not reach the terminal raw.
red='\u001b[31m'
printable() { expect "$1" "$2" '\033[31m' "${@:3}" && check "$1: only that" lacks $'\033'; }
printable "a field's name" 2 import_text "$(record "{\"name\": \"$red\"}")"
printable "a type's name" 2 import_text "$(record "{\"name\": \"f\", \"type\": \"$red\"}")"
printable "a warning" 0 import_text "$(struct "{\"name\": \"$red\", \"type\": \"long\",
    \"metadata\": {\"CURRENT_DEFAULT\": \"1\"}}")" -o /dev/null
printable "a registry's type" 2 import_text "{\"schemaType\": \"$red\", \"schema\": \"\"}"
echo '{' >$'\033[31m.avsc'
printable "a file's name" 2 ctdc import $'\033[31m.avsc'
import_text "$(struct "{\"name\": \"$red\", \"type\": \"long\", \"nullable\": false}")" -o red.h
echo 'struct mine { char other; };' >>red.h
printable "a finding" 1 ctdc check red.h mine schema --policy exact
printable "the compiler's error" 1 plugin_cc -fsyntax-only -include red.h -xc - \
    <<<'CTDC_CONFORMS(struct mine, struct schema, exact);'
printable "a refused export" 2 ctdc export --to avro red.h schema

echo id,name >rows.csv
expect "data for a schema" 2 "from data, add --infer" ctdc import rows.csv
expect "a missing file" 2 "cannot read 'absent.avsc'" ctdc import absent.avsc
expect "a keyword for --name" 2 "--name must be a C identifier" import_text "$(record '')" --name int
expect "code for --prefix" 2 "--prefix must start a C identifier" \
    import_text "$(record '')" --prefix 'a;'
expect "the input as the output" 2 "'./schema.json' is the input" \
    import_text "$(record '')" -o ./schema.json
mkdir kept && echo before >kept/old.h
expect "a failed import" 2 "broken JSON" import_text '{' -o kept/old.h
check "leaves the old header, and no other file" test "$(cat kept/*)" = before
