# Each command gives one change the same verdict, under the same idioms and settings.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >old.h <<'EOF'
enum acme_codec { ACME_RAW, ACME_GZIP, ACME_CODEC_COUNT };
struct acme_info { int level; int reserved[2]; };
int acme_open(enum acme_codec codec, struct acme_info *info);
int acme_close(int file);
EOF
cat >acme.c <<'EOF'
#include "acme.h"
int acme_open(enum acme_codec codec, struct acme_info *info) { return codec + !info; }
int acme_close(int file) { return file; }
EOF
echo '#include "acme.h"
int main(void) { struct acme_info info = {0}; return acme_close(acme_open(ACME_RAW, &info)); }' >app.c
# release NAME SED_SCRIPT
release() { sed "$2" old.h >acme.h && plain_cc -g -shared -fPIC acme.c -Wl,-soname,libacme.so.1 -o "$1.so"; }
release old ''
plain_cc -g -c app.c
ctdc lock --interface -o old.lock.h acme.h >/dev/null

# everywhere NAME STATUS TEXT [OPTION...]
everywhere() {
    expect "$1: lock --verify" "$2" "$3" ctdc lock --verify -o old.lock.h "${@:4}" acme.h
    expect "$1: against a lock" "$2" "$3" ctdc breaking --against old.lock.h "${@:4}" acme.h
    expect "$1: against a library" "$2" "$3" ctdc breaking --against old.so "${@:4}" acme.h
    expect "$1: diff" "$2" "$3" ctdc diff "${@:4}" old.so new.so
    expect "$1: diff with a lock" "$2" "$3" ctdc diff "${@:4}" old.lock.h new.so
    expect "$1: agree" "$2" "$3" ctdc agree "${@:4}" app.o new.so
}
release new 's/ACME_CODEC_COUNT/ACME_ZSTD, &/; s/reserved\[2\]/depth, reserved[1]/'
everywhere "a count and reserved bytes" 0 "Assumed to be counts: 'ACME_CODEC_COUNT'
Assumed to be reserved space"
release new 's/reserved\[2\];/& int more;/'
everywhere "a struct grows" 1 "field 'more' is new"
everywhere "--idiom" 0 " " --idiom 'grows struct acme_info'
everywhere "--except" 0 " " --except acme_info
everywhere "--only" 0 " " --only acme_close
everywhere "--only with a slip" 2 "--only 'acme_clsoe' matches no declaration" --only acme_clsoe
release new 's/int level/int grade/'
everywhere "an unrelated name" 0 "it is open whether that hurts
1 open"
everywhere "--level open" 1 "'level'" --level open
everywhere "--level source" 1 "'level'" --level source

release new 's/reserved\[2\];/& int more;/'
expect "diff takes --except-headers" 0 "0 binary breaks" ctdc diff --except-headers acme.h old.so new.so
expect "so does agree" 0 "all agree" ctdc agree --except-headers acme.h app.o new.so
cp old.h acme.h && ctdc lock --interface --idiom 'grows struct acme_info' -o grows.h acme.h >/dev/null
expect "diff takes the idioms of --lock" 0 "0 binary breaks" ctdc diff --lock grows.h old.so new.so
expect "so does agree" 0 "all agree" ctdc agree --lock grows.h app.o new.so
ctdc lock -o types.h acme.h >/dev/null
expect "a lock of types is no release" 2 "'types.h' locks only types" ctdc breaking --against types.h acme.h

sed -i '/acme_close/d' acme.c && plain_cc -g app.o old.so -o app && release new ''
expect "against a library, with the new one" 1 "binary break in 'acme_close': the library no longer exports it" ctdc breaking --against old.so --library new.so acme.h
expect "a library lacks what an object calls" 1 "acme.h:4:5: error: 'acme_close' differs from 'app.o' to 'new.so': the library does not export it; if another" ctdc agree app.o new.so
expect "or what a program calls" 1 "'acme_close' differs from 'app' to 'new.so'" ctdc agree app new.so
echo 'int acme_close(int file) { return file; }' | plain_cc -c -xc - -o bare.o && ar rc libmore.a bare.o app.o
expect "but another file may have it, with no debug information" 0 "all agree" ctdc agree libmore.a new.so
echo '#include <stdio.h>
#include "acme.h"
int helper(void), acme_close(int) __attribute__((weak));
int main(void) { return puts("") + helper() + acme_open(0, 0) + acme_close(0); }' >part.c
plain_cc -g -c part.c
expect "what no library was to have is only named" 0 "all agree
Not checked: 'helper', which none of these files defines" ctdc agree part.o new.so
