# ctdc import on good input: the header, the files that a schema comes in, and names.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

gives() { ctdc import "${@:2}" >given && cmp given "$1"; }
avro=$fixtures/everything.avsc
spark=$fixtures/everything.json

check "every Avro construct" gives "$fixtures/everything-avro.h.txt" "$avro"
check "every Spark construct" gives "$fixtures/everything-spark.h.txt" "$spark"
ctdc import -o avro.h "$avro"
ctdc import --output=spark.h "$spark"
check "-o writes the same" gives avro.h "$avro"
for header in avro.h spark.h; do
    for dialect in c89 c11 gnu2x; do
        check "$header compiles as $dialect" compiles $header -std=$dialect
    done
    check "$header compiles without the plugin" plain_cc -Wall -Wextra -Werror -fsyntax-only $header
done
# Users commit imported headers, so these two files never change.
expect "the headers of release 0.1 still compile, and mean the same" 0 "" \
    plugin_cc -Wall -Wextra -fsyntax-only -I"$fixtures" -xc "$fixtures/release-0.1.c.txt"

check "standard input" gives avro.h - <"$avro"
{ printf '\357\273\277' && sed 's/$/\r/' "$avro"; } >windows.avsc
check "a byte-order mark and CRLF" gives avro.h windows.avsc
printf '{"subject": "s", "version": 3, "id": 7, "schema": %s}\n' "$(as_json_string "$avro")" >reply
check "a registry's reply" gives avro.h reply
printf '{"schemaType": "AVRO", "schema": %s}' "$(as_json_string "$avro")" >reply
check "a reply that names its schema type" gives avro.h reply

struct '{"name": "old", "type": "long"}' >old.json
commit() {
    echo '{"commitInfo": {"timestamp": 1, "operation": "WRITE"}}'
    printf '{"metaData": {"id": "a", "name": null, "schemaString": %s}}\r\n' \
        "$(as_json_string "$1")"
    echo '{"add": {"path": "part-0.parquet", "size": 1, "dataChange": true}}'
}
commit "$spark" >00000000000000000001.json
commit old.json >00000000000000000000.json
check "a Delta commit" gives spark.h --name everything 00000000000000000001.json
check "the last metaData of a log wins" gives spark.h --name everything - < <(cat 0*.json)
expect "a Delta commit's number is no name" 2 "give it one with --name" \
    ctdc import 00000000000000000001.json
expect "nullable is Spark's default" 0 "CTDC_MAYBE(int64_t) old;" ctdc import old.json

expect "--name" 0 "struct parcel {
struct parcel *previous CTDC_OPTIONAL;" ctdc import --name parcel "$avro"
expect "--prefix" 0 "struct v2_shipment {
enum v2_ShipmentState state CTDC_DEFAULT(V2_SHIPMENT_STATE_SENT);
typedef ctdc_byte v2_shipment_md5[16];" ctdc import --prefix v2_ -o /dev/stdout "$avro"
expect "--prefix with --name" 0 "struct v2_row_stops {" ctdc import --prefix v2_ --name row "$spark"

import_text "$(record '{"name": "a", "type": "int"}')" -o first.h
import_text "$(record '{"name": "b", "type": "int"}')" -o second.h
check "a header may be included twice" compiles first.h -include first.h
expect "a second version of one name is not skipped in silence" 1 "redefinition of
'struct r'" compiles first.h -include second.h

expect "an array defines several types, and the last is the root" 0 "struct a {
struct top {
struct a inner;" import_text '[{"type": "record", "name": "x.a", "fields": []},
    {"type": "record", "name": "y.b", "fields": [{"name": "inner", "type": "x.a"}]}]' --name top
expect "an enum may be the root" 0 "COLOR_GRÜN" \
    import_text '{"type": "enum", "name": "color", "symbols": ["ROT", "GRÜN"]}'

expect "names that C or its library has taken" 0 'int32_t int_2 CTDC_NAME("int");
int32_t int_;
int32_t errno_ CTDC_NAME("errno");
int32_t field_CTDC_OPTIONAL CTDC_NAME("CTDC_OPTIONAL");
int32_t Bool CTDC_NAME("_Bool");
int32_t delta_t;
struct union_ {
SIZE_2_MAX
A_B_C
A_B_2_C' import_text "$(record '
    {"name": "int", "type": "int"}, {"name": "int_", "type": "int"},
    {"name": "errno", "type": "int"}, {"name": "CTDC_OPTIONAL", "type": "int"},
    {"name": "_Bool", "type": "int"}, {"name": "delta_t", "type": "int"},
    {"name": "u", "type": {"type": "record", "name": "union", "fields": []}},
    {"name": "s", "type": {"type": "enum", "name": "size", "symbols": ["MAX"]}},
    {"name": "a", "type": {"type": "enum", "name": "a", "symbols": ["B_C"]}},
    {"name": "b", "type": {"type": "enum", "name": "a_b", "symbols": ["C"]}}')"
echo "$output" >taken.h
check "those names compile beside the C library" compiles taken.h -include errno.h

expect "a default beyond CTDC_DEFAULT is left out, with a warning" 0 \
    "warning: schema.json: field 'a' has the default [1], which has no C form, so a producer must
/* The default, [1], has no C form. */
CTDC_LIST(int32_t) a;
field 'b' has the default \"NaN\", which has no C form, so it is absent unless" \
    import_text "$(record '{"name": "a", "type": {"type": "array", "items": "int"}, "default": [1]},
        {"name": "b", "type": ["double", "null"], "default": "NaN"}')"
expect "so is a default in SQL" 0 "field 'a' has the default \"1 + 1\", which has no C form" \
    import_text "$(struct '{"name": "a", "type": "long",
        "metadata": {"CURRENT_DEFAULT": "1 + 1"}}')"

# Embedded, each of these records would be twice the size of the one before.
type='"long"' name=long
for level in {1..70}; do
    type="{\"type\": \"record\", \"name\": \"t$level\", \"fields\": [
        {\"name\": \"a\", \"type\": $type}, {\"name\": \"b\", \"type\": \"$name\"}]}"
    name=t$level
done
import_text "$type" -o doubling.h
check "records that double in size still compile" compiles doubling.h
expect "Spark would spell them all out, so export refuses" 2 "takes the schema past 500000 types" \
    ctdc export --to spark doubling.h t70

cxx() { ${TARGET_CXX:-false} -I"$top_srcdir/include" -fsyntax-only -xc++ "$@"; }
needs "a C++ compiler" cxx /dev/null
check "the headers compile as C++" \
    cxx -Wall -Wextra -Werror -include avro.h -include spark.h taken.h
