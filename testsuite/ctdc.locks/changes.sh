# Changes that a lock must see although it knows other types only by name, and some that it must not.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

# locked TEXT [OPTION...], changed TEXT [FLAG...]
locked() { rm -f abi.h && printf '#include <ctdc.h>\n%s\n' "$1" >acme.h && ctdc lock -o abi.h acme.h "${@:2}" >/dev/null; }
changed() { plugin_cc -fsyntax-only -include abi.h -include ctdc.h -xc - "${@:2}" <<<"$1"; }

item='struct item { int a; };'
grown='struct item { int a, b; };'
for field in 'struct item (*items)[4]' 'struct item *items CTDC_COUNTED_BY(n)'; do
    list="struct list { int n; $field; };"
    for option in '--only=*' --only=list --except=item; do
        locked "$item $list" --policy layout_prefix "$option"
        expect "$field, $option: an element keeps its size" 1 \
            "field 'items[]' has size 8, expected 4" changed "$grown $list"
    done
done
expect "an element may be incomplete in one file" 0 "" changed "$list"
list='struct list { int n; struct item *items, *one; };'
locked "$item $list" --policy layout_prefix
expect "a single target may grow" 0 "" changed "$grown $list"
sed -i '/^"struct list/s/layout_prefix/&, counted_by(items=n)/' abi.h
expect "unless the rule counts it" 1 "field 'items[]' has size 8" changed "$grown $list"
check "and only that one" lacks "'one'"

locked "$item union any { struct item item; long room; };" --policy layout_prefix
expect "a named arm may grow inside its union" 0 "" \
    changed "$grown union any { struct item item; long room; };"
expect "but not beyond it" 1 "field 'item' has size 12, expected 4" \
    changed "struct item { int a, b, c; }; union any { struct item item; long room; };"

locked 'enum flag { FLAG_COUNT };' --policy 'layout, ignore(FLAG_COUNT)'
expect "an enum's only enumerator can be ignored" 0 "" changed 'enum flag { FLAG_ONE, FLAG_COUNT };'
expect "its size still counts" 1 "[ctdc-type]" changed 'enum flag { FLAG_COUNT };' -fshort-enums

wire='enum kind { ONE }; struct wire { unsigned char kind; };'
locked "$wire" --portable
expect "an enum that is not on the wire may shrink" 0 "" changed "$wire" -fshort-enums
expect "its values still count" 1 "enumerator 'ONE' is 1, expected 0" changed 'enum kind { ONE = 1 };'
wire='enum kind { ONE }; struct wire { enum kind kind; };'
locked "$wire" --portable
expect "one that is on the wire may not" 1 "-fshort-enums shrinks enums" changed "$wire" -fshort-enums

locked 'struct s { int a; int reserved; int b; struct { int __pad1[2]; } in; };'
used='struct s { int a; int flags; int b; struct { int more; int __pad1[1]; } in; };'
expect "a spare field that is put to use" 1 \
    "'flags' takes the place of 'reserved'; if that was spare, add reserved(reserved) to the rule
'more' takes the place of '__pad1'; if that was spare, add reserved(in.__pad1) to the rule" changed "$used"
check "is no rename" lacks "new name"
sed -i 's/rule layout/&, reserved(reserved), reserved(in.__pad1)/' abi.h
expect "and the hints mend it" 0 "" changed "$used"
locked 'struct s { int a; int paddle; int b; };'
expect "any other field is renamed" 1 "'oar' looks like a new name for 'paddle'" \
    changed 'struct s { int a; int oar; int b; };'

# -fsso-struct fills bytes as a big-endian target does. The suite ctdc.cross has a real one.
nibbles='struct h { unsigned char lo:4, hi:4, flag:1, spare:7; };'
locked "$nibbles" --portable --policy 'layout, reserved(spare)'
expect "a portable lock records the order of bits" 0 'lo: uint8:4 at bit 0, little_endian;' cat abi.h
expect "it holds for that order" 0 "" changed "$nibbles"
expect "the other order moves the bits" 1 "field 'lo' is big-endian" changed "$nibbles" -fsso-struct=big-endian
expect "unless they are reversed" 0 "" \
    changed 'struct h { unsigned char hi:4, lo:4, spare:5, added:2, flag:1; };' -fsso-struct=big-endian
sed -i 's/rule layout/&, any_types/' abi.h
expect "any_types does not hide it" 1 "field 'lo' is big-endian" changed "$nibbles" -fsso-struct=big-endian

orders='typedef unsigned short __be16, __le16;'
locked "$orders struct h { __be16 port; };"
expect "a plain lock does not mind a typedef's byte order" 0 "" changed "$orders struct h { __le16 port; };"
expect "and does not record it" 0 "port: uint16 at 0;" cat abi.h
sed -i 's/rule layout/&, endian_typedefs/' abi.h
ctdc lock -o abi.h acme.h >/dev/null
expect "one that asks records it" 0 "port: uint16 at 0, named_big_endian;" cat abi.h
expect "and holds" 0 "" changed "$orders struct h { __be16 port; };"
expect "until __be16 becomes __le16" 1 "field 'port' has a typedef for little-endian, expected big-endian" \
    changed "$orders struct h { __le16 port; };"

printf '#include <ctdc.h>\nstruct span { int used, room; int *items CTDC_COUNTED_BY(used); };\n' >span.h
ctdc lock -o span.lock span.h >/dev/null
expect "a count that stays passes" 0 "" plugin_cc -fsyntax-only -include span.lock span.h
sed -i 's/BY(used)/BY(room)/' span.h
expect "a count that names another field does not" 1 "field 'items' is counted by 'room', expected 'used'" \
    plugin_cc -fsyntax-only -include span.lock span.h
