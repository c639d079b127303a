# ctdc import on the metadata of Iceberg and Delta tables, whose columns have ids.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

table=$fixtures/trips.metadata.json
gives() { ctdc import "${@:2}" >given 2>/dev/null && cmp given "$1"; }
# evolves EDIT: checks the table's first schema against its current one, once that is edited.
evolves() {
    sed 's/"current-schema-id": 1/"current-schema-id": 0/' "$table" | ctdc import --prefix old_ - >t.h
    sed "$1" "$table" | ctdc import - >>t.h 2>/dev/null
    ctdc check t.h old_trips trips --policy 'backward, strict_optional, widen'
}

expect "a variant is left unchecked" 0 "field 'raw' is of the type 'variant', which has no C form" \
    ctdc import -o trips.h "$table"
check "every Iceberg type" cmp trips.h "$fixtures/trips.h.txt"
check "it compiles" compiles trips.h
printf '{"metadata-location": "s3://a", "metadata": %s}' "$(cat "$table")" >reply.json
check "a catalog's reply" gives trips.h reply.json
gzip <"$table" >00001-a.gz.metadata.json
check "compressed metadata" gives trips.h 00001-a.gz.metadata.json
expect "that is cut short" 2 "cannot decompress" ctdc import <(head -c 99 00001-a.gz.metadata.json)
fields='[{"id": 1, "name": "a", "required": true, "type": "int"}]'
expect "version 1" 0 "int32_t a CTDC_FIELD_ID(1);" \
    import_text "{\"format-version\": 1, \"schema\": {\"type\": \"struct\", \"fields\": $fields}}"
expect "a schema on its own" 0 "int32_t a CTDC_FIELD_ID(1);" \
    import_text "{\"type\": \"struct\", \"fields\": $fields}"
expect "no current schema" 2 "none of this Iceberg table's schemas has its" \
    import_text '{"format-version": 2, "current-schema-id": 1, "schemas": []}'

expect "renames, promotions and a reused name are no break" 0 "conforms" evolves ''
check "and get no warning" lacks warning
expect "a renamed field is still compared" 1 "field 'fare' is decimal(9, 2), expected decimal(12, 3)" \
    evolves 's/decimal(12,2)/decimal(12,3)/'
expect "a column that is dropped and added again is another" 1 "missing field 'id'
this 'id' is another field: its id is 1, not 30" evolves 's/1, "name": "trip"/30, "name": "id"/'

# mapped NAME TYPE: a Delta schema with column mapping.
mapped() {
    struct "{\"name\": \"$1\", \"type\": \"$2\", \"nullable\": false, \"metadata\":
        {\"delta.columnMapping.id\": 1, \"delta.columnMapping.physicalName\": \"col-5f\"}}"
}
expect "Delta's column mapping" 0 'int64_t a CTDC_FIELD_ID(1) CTDC_FORMER_NAME("col-5f");' \
    import_text "$(mapped a long)"

# commit VERSION [COLUMN]
commit() {
    local file
    file=events/_delta_log/$(printf %020d "$1").json
    echo '{"commitInfo": {}}' >"$file"
    mapped "${2:-}" long >schema.json
    [ -z "${2:-}" ] || echo "{\"metaData\": {\"schemaString\": $(as_json_string schema.json)}}" >>"$file"
}
mkdir -p events/_delta_log
expect "an empty log" 2 "has no commit or checkpoint with the table's schema" ctdc import events
commit 0 first
commit 1 second
commit 2
expect "a Delta table's folder" 0 "struct events {
int64_t second " ctdc import events/
expect "or its log's" 0 "struct events {" ctdc import events/_delta_log
commit 4
expect "a log with a gap" 2 "lacks commit 3" ctdc import events
expect "another folder" 2 "is a folder, but no Delta table" ctdc import "$fixtures"
