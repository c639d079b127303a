# A lock among the other things in a build: precompiled headers, scripts, objects and make -j.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

echo 'struct row { int id; };' >acme.h
ctdc lock -o abi.h acme.h >/dev/null

# A stale precompiled header, made with the plugin or without.
for compiler in plugin_cc plain_cc; do
    echo 'struct row { int id; };' >acme.h
    $compiler -xc-header acme.h
    echo 'struct row { long flags; int id; };' >acme.h
    expect "a header beside a stale .gch of $compiler is read itself" 1 "extra field 'flags'" \
        ctdc lock --verify -o abi.h acme.h
    expect "so is one that the flags include" 1 "extra field 'flags'" \
        ctdc lock --verify -o abi.h /dev/null -- -include acme.h
    rm acme.h.gch
done

printf '#define BASE 0x100\nSECTIONS { . = BASE; }\n' >script.ld
script() { plugin_cc -include abi.h -E -P -xc "$@"; }
from_input() { script - <script.ld; }
check "a linker script gets nothing of the lock" [ "$(script script.ld)" = 'SECTIONS { . = 0x100; }' ]
check "nor from standard input" [ "$(from_input)" = 'SECTIONS { . = 0x100; }' ]
check "nor when the plugin is required" \
    [ "$(script -DCTDC_REQUIRE_PLUGIN script.ld 2>&1)" = 'SECTIONS { . = 0x100; }' ]
cp acme.h acme.c
script acme.c -o acme.i
expect "a source that is preprocessed the same way keeps its lock" 1 "extra field 'flags'" \
    plugin_cc -fsyntax-only acme.i
expect "so does a script with line markers, which may be compiled" 0 "ctdc_lock" \
    plugin_cc -include abi.h -E -xc script.ld

echo 'struct row { int id; };' >acme.h
sections() { grep -c 'ctdc lock version . *, target x86' "$1"; }
for round in 1 2 3; do
    rm -f both.h
    for flag in -m64 -m32 -mx32; do
        ctdc lock -o both.h acme.h -- $flag >/dev/null &
    done
    wait
    check "three targets at once leave three sections ($round)" [ "$(sections both.h)" = 3 ]
done

json() { python3 -c "import json, sys; d = json.load(sys.stdin); print($1)" <<<"$output"; }
quietly() { "$@" 2>/dev/null; }
latin=$'caf\xe9.h'
expect "a missing file whose name is not UTF-8" 2 "{" quietly ctdc show "$latin" row --format=json
check "is named in JSON" [ "$(json 'd["error"][:24]')" = "cannot read 'caf\\351.h':" ]
echo 'struct row { long id; };' >"$latin"
expect "a finding in such a file" 1 "{" ctdc lock --verify -o abi.h "$latin" --format=json
check "has its place" [ "$(json 'd["findings"][0]["producer_location"]["file"]')" = './caf\351.h' ]

plain_cc -c acme.c
ar rc libacme.a acme.o
plain_cc -xc-header acme.h -o acme.gch
expect "a precompiled header is not taken for C" 2 "'acme.gch': it is a precompiled header" ctdc show acme.gch row
for file in acme.o libacme.a; do
    expect "$file is not taken for C" 2 "cannot read types from '$file" ctdc show $file row
    check "so the compiler says nothing of it" lacks "stray"
done

{
    echo 'struct level0 { int x; };'
    for level in {1..70}; do echo "struct level$level { struct level$((level - 1)) inner; };"; done
} >deep.h
expect "show says where a deep tree stops" 0 "inner: struct level5 (not opened)
the tree is cut short" ctdc show deep.h level70
expect "in JSON too" 0 "{" ctdc show deep.h level70 --format=json
check "at the top" [ "$(json 'd["truncated"]')" = True ]
expect "a tree that is whole" 0 "x: int32" ctdc show deep.h level64
check "says no such thing" lacks "cut short"
{
    echo 'struct level0 { int x; };'
    for level in {1..17}; do echo "struct level$level { struct level$((level - 1)) a, b; };"; done
} >wide.h
last_lines() { ctdc show wide.h level17 | tail -n 2; }
expect "and where a long one stops" 0 "b: struct level16 (not opened)
the tree is cut short" last_lines

printf 'typedef struct { int x; } point;\ntypedef struct { point at; point *next; } pin;\n' >acme.h
ctdc lock -o old.h acme.h >/dev/null
sed -i 's/struct { int/struct point_s { int/; s/struct { point/struct tag { point/' acme.h
ctdc lock -o new.h acme.h >/dev/null
expect "diff sees that typedefs gained tags" 0 "'struct point_s' is taken to be 'point' with a tag
changed: pin" ctdc diff old.h new.h
check "and calls nothing removed" lacks removed
check "nor added" lacks added
rm new.h
sed -i 's/int x/long x/' acme.h
ctdc lock -o new.h acme.h >/dev/null
expect "but not when the type changed too" 1 "'point' breaks its lock" ctdc diff old.h new.h
