# ctdc export: what each C form becomes, and what a format cannot express.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

gives() { ctdc export "${@:2}" >given && diff <(tr -d ' \n' <"$1") <(tr -d ' \n' <given); }
check "a struct as Avro" gives "$fixtures/types.avsc" --to avro "$fixtures/types.h" sample
check "a struct as Spark" gives "$fixtures/types.json" --to spark "$fixtures/types.h" \
    'struct sample'

ctdc export --to avro "$fixtures/types.h" sample | ctdc import --prefix avro_ -o back.h -
cat "$fixtures/types.h" back.h >both.h
expect "a struct conforms to its own export" 0 "conforms" \
    ctdc check both.h sample avro_sample \
    --policy 'backward, strict_optional, widen, ignore(*.initial)'

# export_fields FORMAT FIELDS [ARGUMENT...]
export_fields() {
    printf '#include <ctdc.h>\n#include <stdint.h>\nstruct s { %s };\n' "$2" >s.h
    ctdc export --to "$1" s.h s "${@:3}"
}
# refuses FORMAT FIELDS MESSAGE
refuses() { expect "$1: $3" 2 "cannot export 's': $3" export_fields "$1" "$2"; }

for format in avro spark; do
    refuses $format 'struct { void *p; } a[2];' "field 'a[].p' is void *, which a schema cannot"
    refuses $format 'int *p;' "field 'p' is int32 *, which a schema cannot express; mark it"
    refuses $format 'union { int a; float b; } u;' "field 'u' is a union"
    refuses $format 'union { int a; float b; };' "field 'a' is in a union"
    refuses $format '_Complex double z;' "field 'z' is "
    refuses $format 'struct other *o;' "field 'o' is struct other, which is never defined"
    refuses $format 'int n; int rest[];' "field 'rest' is an array of unknown length"
    refuses $format 'int a; int b CTDC_NAME("a");' "field 'a' appears twice"
done
refuses avro 'uint64_t n;' "field 'n' is uint64, which no Avro integer can hold"
refuses avro 'CTDC_MAP(int, int) m;' "field 'm' is a map whose keys are not strings"
refuses avro 'int a CTDC_NAME("a b");' "field 'a b' has a name that Avro forbids"
refuses avro 'char *p CTDC_DEFAULT(0);' "field 'p' has the default NULL"
refuses avro 'double d CTDC_DEFAULT(__builtin_inf());' "field 'd' has the default inf, which JSON"
refuses spark 'struct s *next CTDC_OPTIONAL;' "field 'next' leads back to 's'"
refuses spark 'CTDC_MAP(char *, ctdc_timestamp_nanos) m;' "field 'm<value>' is timestamp_nanos"
refuses spark 'int a CTDC_NAME("\xff");' "field '\\377' has a name that is not UTF-8"
expect "Spark reads uint64 as a decimal" 0 '"decimal(20,0)"' export_fields spark 'uint64_t n;'
expect "Avro refers back to a recursive type" 0 '"s"
"default": null' export_fields avro 'struct s *next CTDC_OPTIONAL;'
expect "flags reach the compiler" 0 '"long"' export_fields avro 'T n;' -- -DT=int64_t

expect "an unknown format" 2 "--to takes one of 'c', 'asserts', 'ctypes', 'avro', 'json-schema', 'spark', not 'orc'" export_fields orc 'int a;'
expect "no format" 2 "name a format" ctdc export s.h s
expect "an unknown type" 2 "no struct, union or enum 't'" ctdc export --to avro s.h t
expect "the input as the output" 2 "'s.h' is the input" export_fields avro 'int a;' -o s.h
expect "an enum for Spark" 2 "must be a struct for Spark" \
    ctdc export --to spark "$fixtures/types.h" level_t
echo before >old.avsc
expect "a failed export" 2 "uint64" export_fields avro 'uint64_t n;' -o old.avsc
check "leaves the old file" test "$(cat old.avsc)" = before

# symbols DEFINITION SYMBOLS
symbols() {
    echo "$1; struct s { enum pay_state e; };" >s.h
    check "the symbols of $1" grep -qF "\"symbols\":[$2]" <(ctdc export --to avro s.h s | tr -d ' \n')
}
symbols 'enum pay_state { PAY_STATE_DUE, PAY_STATE_DONE }' '"DUE","DONE"'
symbols 'enum pay_state { PAY_STATE_DUE, PAY_STATE_2, NUM_STATES }' '"DUE","PAY_STATE_2","NUM_STATES"'
symbols 'enum pay_state { NOT_PAID, NOT_SENT }' '"NOT_PAID","NOT_SENT"'
symbols 'enum pay_state { PAY_STATE_DUE, DUE }' '"PAY_STATE_DUE","DUE"'
echo 'enum st { ST_NONE = 2, ST_OK = 1, ST_LEGACY = 1 }; struct s { enum st e CTDC_DEFAULT(ST_LEGACY); };' >s.h
expect "an alias is its first name, as in data" 0 '"default": "OK"' ctdc export --to avro s.h s -- -include ctdc.h
