# Avro as teams keep it: aliases, unions, comments, several files, references and container files.
# shellcheck shell=bash source=testsuite/ctdc.schema/support/schemas.sh
. "${top_srcdir:?}/testsuite/ctdc.schema/support/schemas.sh"

gives() { ctdc import "${@:2}" >given && cmp given "$1"; }

import_text "$(record '{"name": "mail", "type": "int"},
    {"name": "paid", "type": ["string", "long"]}')" --prefix old_ -o old.h
import_text "$(record '{"name": "contact", "type": "long", "aliases": ["mail"], "default": -1},
    {"name": "paid", "type": ["double", "long", "string"]}')" --prefix new_ -o new.h
cat >convert.c <<'END'
#include "new.h"
#include "old.h"
#include <stdio.h>
int main(void)
{
    struct old_r written = {.mail = 42, .paid = {.arm = OLD_R_PAID_ARM_LONG, .long_ = 7}};
    struct new_r read;
    if (!CTDC_CONVERT(&read, &written, backward, strict_optional, widen))
        return 1;
    printf("contact %d, ", (int)read.contact);
    printf("paid %d\n", read.paid.arm == NEW_R_PAID_ARM_LONG ? (int)read.paid.long_ : -1);
}
END
plugin_cc -Wall -Wextra -Werror convert.c -o convert
expect "an aliased field keeps its value, and a union its branch" 0 "contact 42, paid 7" ./convert
ctdc lock -o new.lock.h new.h 2>/dev/null
check "a lock keeps the alias" grep -q "former_name 'mail'" new.lock.h
check "and reads it back" compiles new.h -include new.lock.h

expect "branches of one name take their namespaces" 0 "struct a_x a_x CTDC_PRESENT_IF(arm);
struct b_x b_x CTDC_PRESENT_IF(arm);
struct r_f *f CTDC_OPTIONAL;" import_text "$(record '{"name": "f", "type": ["null",
    {"type": "record", "name": "a.x", "fields": []}, {"type": "record", "name": "b.x", "fields": []},
    {"type": "fixed", "name": "arm", "size": 2}, "r"]}')"
echo "$output" >union.h
check "that union compiles" compiles union.h -std=c11

import_text "$(record '{"name": "f", "type": "int", "doc": "http://a /* b */"}')" -o plain.h
printf '/* A "licence\n */ // and more\n%s // the end' \
    "$(record '{"name": "f", /**/ "type": "int", "doc": "http://a /* b */"}')" >commented.avsc
check "comments are skipped, but not in strings" gives plain.h commented.avsc
expect "an error after a comment has its place" 2 "schema.json:2:8: broken JSON" \
    import_text $'/* a\n é */ {]'

money='{"type": "record", "name": "money", "namespace": "acme", "fields": [
    {"name": "cents", "type": "long"}]}'
order() {
    printf '{"type": "record", "name": "acme.order", "fields": [{"name": "total", "type": %s}]}' "$1"
}
echo "$money" >money.avsc
order '"money"' >order.avsc
order "$money" >whole.avsc
ctdc import -o whole.h whole.avsc
check "a file that refers to an earlier one" gives whole.h money.avsc order.avsc
check "or to a later one" gives whole.h order.avsc money.avsc
check "a type that two files define alike" gives whole.h money.avsc whole.avsc
sed s/long/int/ money.avsc >cents.avsc
expect "but not one that differs" 2 \
    "whole.avsc: the type 'acme.money' differs from the one in 'cents.avsc'" \
    ctdc import cents.avsc whole.avsc
sed s/long/bogus/ money.avsc >broken.avsc
expect "an error names the file that it is in" 2 "broken.avsc: field 'total.cents' has the unknown" \
    ctdc import order.avsc broken.avsc
echo '{"type": "record", "name": "a", "fields": [{"name": "b", "type": ["null", "b"]}]}' >a.avsc
echo '{"type": "record", "name": "b", "fields": [{"name": "a", "type": "a"}]}' >b.avsc
ctdc import -o cycle.h a.avsc b.avsc
check "files that refer to each other" compiles cycle.h
echo "{\"protocol\": \"p\", \"namespace\": \"acme\", \"types\": [$money, $(order '"money"')]}" >p.avpr
check "the types of a protocol" gives whole.h p.avpr
expect "two formats at once" 2 "a.avsc: this Avro schema cannot go with the Spark schema" \
    ctdc import a.avsc "$fixtures/everything.json"

printf '{"subject": "order", "version": 1, "schema": %s, "references": [%s]}' \
    "$(as_json_string order.avsc)" '{"name": "acme.money", "subject": "money", "version": 2}' >reply
for version in 2 3; do
    printf '{"subject": "money", "version": %s, "schema": %s}' $version \
        "$(as_json_string money.avsc)" >money-$version
done
check "a reference, from a saved reply" gives whole.h reply money-2
check "or from a schema's file" gives whole.h reply money.avsc
expect "a reference that is not given" 2 'reply for subject "money", version 2, and give that file' \
    ctdc import reply
expect "a reply of another version" 2 "version 2 of subject \"money\", but 'money-3' is version 3" \
    ctdc import reply money-3

# The length of a string is doubled, and goes seven bits to a byte.
length=$((2 * $(wc -c <whole.avsc)))
{
    printf 'Obj\1\4\24avro.codec\16deflate\26avro.schema'
    printf '%b' "$(printf '\\0%o' $((length % 128 + 128)) $((length / 128)))"
    cat whole.avsc
    printf '\0sixteen bytes...\2\377\377'
} >orders.avro
check "a container file" gives whole.h orders.avro
check "also from a pipe" gives whole.h - < <(cat orders.avro)
expect "one that is cut short" 2 "container file is cut short" ctdc import <(head -c 60 orders.avro)
