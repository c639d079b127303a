# A damaged lock is an error that says where, and no failure harms the old file.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

echo 'struct a { int x; int y; }; struct b { char z; };' >acme.h
ctdc lock -o good.h acme.h >/dev/null
line=$(grep -n '"y: int32' good.h | cut -d: -f1)
head=$(grep -n '^"struct a' good.h | cut -d: -f1)
build() { plugin_cc -fsyntax-only -include abi.h -xc acme.h; }
verify() { ctdc lock --verify -o abi.h acme.h; }

# refused NAME LINE WORDS SED_SCRIPT
refused() {
    sed "$4" good.h >abi.h
    cp abi.h before.h
    expect "$1, in a compile" 1 "abi.h:$2:" build
    expect "$1, in an update" 2 "abi.h:$2: 
$3" ctdc lock -o abi.h acme.h
    check "$1, is left as it was" cmp abi.h before.h
}
refused "an unknown type" "$line" "damaged lock entry 'struct a': unknown type" 's/y: int32/y: int/'
refused "an offset past the end" "$line" "past the size" 's/at 4/at 6/'
refused "an unknown policy" "$head" "did you mean 'layout'" "${head}s/layout/layuot/"
refused "a lost brace" "$head" "braces of this entry do not match" "$((line + 1))d"
refused "a merge conflict" "$line" "merge conflict" "${line}i <<<<<<< HEAD"
refused "a newer version" "$((head - 2))" "version 4 is newer than this ctdc" 's/version 3/version 4/'

sed 's/z: char/z: chra/' good.h >abi.h
echo 'struct a { int x; int y; };' >part.h
expect "a compile parses only the entries that it needs" 0 "" plugin_cc -fsyntax-only -include abi.h -xc part.h

survivors=
for lines in $(seq "$(($(wc -l <good.h) - 1))"); do
    head -n "$lines" good.h >abi.h
    build 2>/dev/null && survivors+=" build:$lines"
    status=0
    verify >/dev/null 2>&1 || status=$?
    [ $status = 2 ] || survivors+=" verify:$lines"
done
check "a lock cut short at any line is refused$survivors" [ -z "$survivors" ]
: >abi.h
expect "an empty lock" 2 "abi.h:1: the lock is empty" ctdc lock -o abi.h acme.h
expect "a header is not overwritten" 2 "acme.h:1: this is not a lock" ctdc lock -o acme.h acme.h

for script in 's/$/\r/' 's/^ *//' 's/^/\t /' 's/$/  /' '1s/^/\xef\xbb\xbf/' 's/int32 at/int32 " "  at/'; do
    sed "$script" good.h >abi.h
    expect "$script builds" 0 "" build
    expect "$script changes nothing" 0 "" ctdc diff good.h abi.h
done

sed "${line}s|\$| /* keep me */|" good.h >abi.h
echo 'struct c { int n; };' >>acme.h
expect "an update loses no comment" 2 "abi.h:$line: this comment would be lost" ctdc lock -o abi.h acme.h

cp good.h abi.h
with_no_room() (
    ulimit -f 64
    ctdc lock -o abi.h acme.h
)
for i in $(seq 150); do echo "enum e$i { $(printf "%0200d" 0 | tr 0 x)$i };"; done >>acme.h
printf '/* %070000d */\n' 0 | cat - good.h >abi.h
cp abi.h before.h
expect "a write that fails" 2 "cannot write 'abi.h': File too large" with_no_room
check "leaves the old file whole" cmp abi.h before.h
check "and no other" [ "$(echo abi.h*)" = abi.h ]
# shellcheck disable=SC2016 # the script expands these
printf '#!/bin/sh\n%s "$@"\nkill -TERM "$PPID"\n' "$TARGET_CC" >interrupting-cc
chmod +x interrupting-cc
interrupted() {
    TARGET_CC=$PWD/interrupting-cc ctdc lock -o abi.h acme.h
    echo "ended by $(kill -l $?)"
}
expect "an update that is interrupted" 0 "ended by TERM" interrupted
check "leaves the old file whole too" cmp abi.h before.h
echo 'struct broken { int x }} ;' >>acme.h
expect "the compiler's errors pass through" 2 "acme.h:153:
the compiler failed" ctdc lock -o abi.h acme.h
check "and harm nothing" cmp abi.h before.h
