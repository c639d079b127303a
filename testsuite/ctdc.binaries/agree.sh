# ctdc agree names what differs between two objects, and nothing that they keep to themselves.
# shellcheck source=testsuite/ctdc.binaries/acme.bash
. "${top_srcdir:?}/testsuite/ctdc.binaries/acme.bash"

app() { plain_cc -g -c -Ivendor app/app.c "$@"; }
# unit NAME TEXT [FLAG...]
unit() { echo "$2" >"$1.c" && plain_cc -g -c "$1.c" "${@:3}"; }

app -O0
library libacme.so
expect "private types that share a tag are no finding" 0 "2 units share 3 symbols and 2 types: all agree" ctdc agree app.o libacme.so
library libacme.so -DACME_IPV6
expect "a field under a macro" 1 "vendor/acme.h:8:19: error: 'struct acme_options' differs from 'app.o' to 'libacme.so(acme.c)': field 'address6' is new
shares it through 'acme_open'
1 disagreement" ctdc agree app.o libacme.so
expect "as JSON" 1 '"path": "address6"
"file": "app.o"
"status": "drift"' ctdc agree --format=json app.o libacme.so
plain_cc -g -Ivendor app/app.c libacme.so -o program
expect "an executable and its library" 1 "from 'program(app.c)' to 'libacme.so(acme.c)'" ctdc agree program libacme.so
plain_cc -g -c -DACME_IPV6 vendor/acme.c
ar rc libacme.a acme.o
expect "an archive" 1 "to 'libacme.a(acme.o)'" ctdc agree app.o libacme.a
plain_cc app.o acme.o -o static
expect "the units of one executable" 1 "from 'static(app.c)' to 'static(acme.c)'" ctdc agree static
cp app.o again.o
expect "one cause is one finding" 1 "in 1 other pair
1 disagreement" ctdc agree app.o again.o libacme.so
for flag in -fshort-enums -fpack-struct; do
    library libacme.so $flag
    expect "$flag" 1 "field 'mode'" ctdc agree app.o libacme.so
done

unit send 'int acme_send(int to, long size) { return to + size; } long counter; int table[4];'
unit stale 'int acme_send(int); int go(void) { return acme_send(1); }'
expect "a stale prototype" 1 "'acme_send' differs from 'stale.o' to 'send.o': it takes 2 parameters, expected 1" ctdc agree stale.o send.o
unit narrow 'int acme_send(int, int); extern int counter; int go(void) { return acme_send(1, counter); }' -O2
expect "a parameter and a variable" 1 "parameter 2 is int64, expected int32
'counter' differs" ctdc agree narrow.o send.o
unit loose 'int acme_send(); extern int table[]; int go(void) { return acme_send(1, 2L) + *table; }' -std=gnu17
expect "what a declaration leaves open is no finding" 0 "2 symbols" ctdc agree loose.o send.o
unit label 'int other(int) __asm__("acme_send"); int go(void) { return other(1); }'
expect "a label pairs two names" 1 "'other' differs" ctdc agree label.o send.o
unit hidden 'static int acme_send(void) { return 0; } int go(void) { return acme_send(); }'
expect "a static function is its file's own, so nothing is compared" 2 "0 symbols and 0 types: nothing was compared" ctdc agree hidden.o send.o
plain_cc -g -shared -fPIC -fvisibility=hidden send.c -o hidden.so
expect "and a hidden one its library's" 2 "0 symbols
'acme_send', which none of these files defines" ctdc agree stale.o hidden.so

expect "--except lets one differ" 0 "all agree" ctdc agree --except 'acme_*' stale.o send.o
expect "and no other" 1 "'counter' differs" ctdc agree --except acme_send narrow.o send.o
unit alias 'static int work(int to, long size) { return to + size; } int acme_send(int, long) __attribute__((weak, alias("work")));'
expect "an alias in an object" 1 "'acme_send' differs from 'stale.o' to 'alias.o'" ctdc agree stale.o alias.o
unit block 'int go(void) { { extern int counter; return counter; } }'
expect "a variable that a block declares" 1 "'counter' differs" ctdc agree block.o send.o
plain_cc -c -fPIC send.c -o bare.o && unit more 'int more(int n) { return n; }' -fPIC && plain_cc -shared bare.o more.o -o partly.so
expect "a part without -g is named, and leaves nothing to compare" 2 "nothing was compared
'acme_send', which the debug information does not describe" ctdc agree stale.o partly.so
plain_cc -g -shared -fPIC send.c more.c -o whole.so
expect "and its functions are not gone" 0 "0 binary breaks
which the debug information does not describe" ctdc diff whole.so partly.so
app -femit-struct-debug-baseonly
expect "structs that the compiler left out are named" 0 "the structs that -femit-struct-debug left out of 'app.o'" ctdc agree app.o libacme.so

deep='struct leaf { WIDTH size; }; enum level { LOW = FIRST, HIGH };
struct hooks { enum level level; void (*done)(struct leaf **); };'
unit hooks "$deep void install(struct hooks *h) { (void)h; }" -DWIDTH=int -DFIRST=0
unit user "$deep void install(struct hooks *); void go(void) { install(0); }" -DWIDTH=long -DFIRST=1
expect "through a callback, and the value of an enumerator" 1 "'struct leaf' differs
field 'size' is int32, expected int64
'LOW' differs" ctdc agree user.o hooks.o
unit left 'struct node { int a; }; struct l { struct node *n; }; struct r; void f(struct l *a, struct r *b) { (void)a, (void)b; }'
unit right 'struct node { char b; }; struct l; struct r { struct node *n; }; void f(struct l *, struct r *); void g(void) { f(0, 0); }'
expect "private types behind two opaque ones" 0 "all agree" ctdc agree left.o right.o

needs "g++" command -v "${TARGET_CXX##* }"
echo 'namespace n { struct box { WIDTH size; int get() const; }; }' >box.hh
echo 'int n::box::get() const { return size; }' | $TARGET_CXX -g -c -include box.hh -DWIDTH=int -xc++ - -o box.o
echo 'int go(n::box &b) { return b.get(); }' | $TARGET_CXX -g -c -include box.hh -DWIDTH=long -xc++ - -o boxed.o
expect "a C++ class, through its method" 1 "'struct n::box' differs from 'boxed.o' to 'box.o'" ctdc agree boxed.o box.o

needs clang command -v clang
clang -g -c -Ivendor app/app.c -o clang.o
library libacme.so
expect "Clang and GCC agree, and Clang's silence is told" 0 "whose compiler did not record them
all agree" ctdc agree clang.o libacme.so
expect "the types are compared even so" 1 "field 'address6' is new" ctdc agree clang.o acme.o
plain_cc clang.o acme.o -o mixed
expect "also once they are linked" 1 "field 'address6' is new" ctdc agree mixed
clang -g -O2 -c stale.c
expect "Clang records prototypes when it optimises" 1 "'acme_send' differs" ctdc agree stale.o send.o

needs "-m32" app -m32
library libacme.so -m32 -D_FILE_OFFSET_BITS=64
expect "_FILE_OFFSET_BITS" 1 "field 'limit' is int64, expected int32" ctdc agree app.o libacme.so
