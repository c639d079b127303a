# The examples build, and stop building when their schemas drift.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

start() { cp -R "$top_srcdir/examples/$1" . && chmod -R u+w "$1" && example=$1; }
build() {
    MAKEFLAGS='' CFLAGS='-Wall -Wextra -Werror' make -s --no-print-directory -C "$example" \
        CC="$TARGET_CC" CPPFLAGS="-I$top_srcdir/include"
}
# edit FILE SCRIPT: applies sed to the original, and makes the result the newest file.
edit() {
    touch -d '1 minute ago' "$example"/*
    sed "$2" "$top_srcdir/examples/$example/$1" >"$example/$1"
}

start avro-contract
expect "avro-contract builds" 0 "" build
edit order.avsc 's/"name": "quantity", "type": "int"/"name": "quantity", "type": "long"/'
expect "a changed type stops the build at the field" 2 "producer.c:6:13: error:
field 'items[].quantity' is int32, expected int64" build
edit order.avsc 's/"name": "email"/"name": "address"/'
expect "so does a renamed field" 2 "missing field 'address' (string) [ctdc-missing]" build
edit order.avsc 's/"fields": \[/&{"name": "gift", "type": "boolean", "default": false},/'
expect "a new field with a default does not" 0 "" build

start avro-versions
expect "avro-versions builds" 0 "" build
check "and checks each version" test "$(echo avro-versions/*.checked | wc -w)" = 3
edit customer.h 's/ CTDC_DEFAULT(TIER_FREE)//'
expect "a struct that cannot read the first version stops the build" 2 "v1.checked
missing field 'tier'" build
edit customer.h ''
sed 's/"PAID"/&, "STAFF"/' avro-versions/v3.avsc >avro-versions/v4.avsc
expect "so does a new version that it cannot read" 2 "v4.checked
extra enumerator 'WRITTEN_TIER_STAFF'" build

needs "protoc-c" protoc-c --version
needs "protobuf-c's header" plain_cc -E -xc - <<<'#include <protobuf-c/protobuf-c.h>'
start protobuf
expect "protobuf builds" 0 "" build
edit reading.proto 's/repeated double values/repeated float values/'
expect "a changed .proto stops the build" 2 "reading.pb-c.h:
field 'values[]' is float, expected double" build
edit reading.proto 's/KELVIN = 1;/& FAHRENHEIT = 2;/'
expect "so does a new enumerator" 2 "extra enumerator 'ACME__READING__UNIT__FAHRENHEIT'" build
edit reading.proto 's/int32 port/int64 port/'
expect "and a changed arm of a oneof" 2 "field 'port' is int64, expected int32" build
edit reading.proto ''
edit reading.avsc 's/\["null", "int"\], "default": null/"int"/'
expect "and so does a changed .avsc" 2 "field 'battery' is optional, expected required" build
