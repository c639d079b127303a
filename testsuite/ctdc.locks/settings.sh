# A lock of types remembers its options, and they never let a locked type go unchecked.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

start() {
    rm -f l.h
    cat >a.h <<'END'
#include <time.h>
typedef struct one { int a; } wire_one;
struct wire_two { int b; };
struct scratch { int c; };
END
}
has() { grep -q "^\"$1 (.* rule ${2:-layout} {" l.h; }
hasnt() { ! grep -q "^\"$1 (" l.h; }

start
expect "a lock is made with no options" 0 "3 types locked" ctdc lock -o l.h a.h
check "and has no settings" test "$(grep -c settings l.h)" = 0
expect "a run that picks one type" 0 "as before" ctdc lock -o l.h --only wire_two a.h
echo 'struct late { int d; };' >>a.h
expect "does not narrow later runs" 0 "added" ctdc lock -o l.h a.h
echo 'struct open { int e; };' >>a.h
ctdc lock -o l.h --only open --policy layout_prefix a.h >/dev/null
echo 'struct shut { int f; };' >>a.h
ctdc lock -o l.h a.h >/dev/null
check "its policy is for its own types" has "struct open" layout_prefix
check "and not for later ones" has "struct shut"

start
ctdc lock -o l.h --only 'wire_*' --policy layout_prefix a.h >/dev/null
expect "a later run needs no options" 0 "2 types locked
as before" ctdc lock -o l.h a.h
expect "nor does --current" 0 "2 types verified" ctdc lock -o l.h --verify --current a.h
echo 'struct wire_three { int d; }; struct other { int e; };' >>a.h
expect "a new type that matches is missed" 1 "out of date" ctdc lock -o l.h --verify --current a.h
ctdc lock -o l.h a.h >/dev/null
check "it is added under the policy" has "struct wire_three" layout_prefix
check "one that does not match is not" hasnt "struct other"
ctdc lock -o l.h --only other a.h >/dev/null
check "a type that is picked later has the default rule" has "struct other"
expect "and stays" 0 "as before" ctdc lock -o l.h a.h
cp a.h whole.h
sed -i 's/int e;/long e;/' a.h
expect "it is verified, although no setting names it" 1 "'struct other'" ctdc lock -o l.h --verify a.h
grep -v 'struct one' whole.h >a.h
expect "so is one that has lost the name that matched" 1 "'struct one'
removed or renamed" ctdc lock -o l.h --verify a.h
cp whole.h a.h
sed -i '/struct wire_two/s/layout_prefix/layout, no_padding/' l.h
expect "another target takes the settings" 0 "3 types locked" \
    ctdc lock -o l.h --config WIDE a.h --only 'wire_*' --except other
expect "and the rules" 0 "3 types locked" ctdc lock -o l.h a.h -- -DWIDE
check "that somebody chose" test "$(grep -c 'wire_two.*no_padding' l.h)" = 2

start
ctdc lock -o l.h a.h >/dev/null
expect "an exception" 0 "removed" ctdc lock -o l.h --except scratch a.h
expect "is remembered" 0 "2 types locked
as before" ctdc lock -o l.h a.h
expect "until the type is asked for" 0 "added" ctdc lock -o l.h --only scratch a.h
expect "it then stays" 0 "3 types locked" ctdc lock -o l.h a.h
sed -i 's/int c;/long c;/' a.h
expect "and is verified" 1 "'struct scratch'" ctdc lock -o l.h --verify a.h

start
ctdc lock -o l.h --system --only 'ti*' --except timeval a.h >/dev/null
echo '#include <sys/timeb.h>' >>a.h
ctdc lock -o l.h a.h >/dev/null
check "--system is remembered" has "struct timeb"
sed -i '/^"settings {"/,/^"}"/d' l.h
expect "a lock with no settings is current under the options that made it" 0 "verified" \
    ctdc lock -o l.h --verify --current --system --only 'ti*' --except timeval a.h

start
ctdc lock -o l.h --except scratch a.h >/dev/null
sed -i "s/except 'scratch'/expect 'scratch'/" l.h
expect "a misspelt setting is refused" 2 "the setting 'expect' is unknown" ctdc lock -o l.h a.h

start
ctdc lock -o l.h --config WIDE --only 'wire_*' a.h >/dev/null
ctdc lock -o l.h --only scratch a.h >/dev/null
expect "a new section has the types that were picked for the others" 0 "3 types locked" \
    ctdc lock -o l.h a.h -- -DWIDE

start
ctdc lock -o l.h --only scratch --only wire_two a.h >/dev/null
sed -i 's/scratch/pad/' a.h
expect "a setting that a rename has outdated is named" 0 "Not checked: 'scratch', of the lock's setting 'only'" \
    ctdc lock -o l.h --accept scratch a.h
sed -i 's/wire_two/two/' a.h
expect "also if it leaves nothing" 2 "its setting 'only' matches none" ctdc lock -o l.h --accept wire_two a.h

rm l.h && mkdir own vendor
echo 'struct part { WIDTH a; };' >vendor/part.h
printf '#include <part.h>\nint use(struct part *);\n' >own/b.h
with_width() { ctdc lock -o l.h own/b.h "${@:2}" -- -Ivendor -DWIDTH="$1"; }
with_width int >/dev/null
expect "a lock of types becomes one of an interface" 0 "2 declarations locked" with_width int --interface
expect "and stays as it is" 0 "as before" with_width int
expect "a type from another folder is still held" 1 "'struct part'" with_width long --verify
