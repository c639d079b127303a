# The verdict on two libraries' symbols is the dynamic loader's: each case runs the old program.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mkdir old new
# build FOLDER NAME SOURCE [VERSION_SCRIPT [FLAG...]]
build() {
    local script=()
    [ -z "${4-}" ] || { echo "$4" >map && script=("-Wl,--version-script=map"); }
    echo "$3" >"$1/$2.c"
    plain_cc -g -O1 -shared -fPIC "$1/$2.c" -o "$1/lib$2.so.1" -Wl,-soname,"lib$2.so.1" "${script[@]}" "${@:5}"
}
program() { echo "$1" >app.c && plain_cc -g -O1 app.c old/lib*.so.1 -o app && LD_LIBRARY_PATH=old ./app; }
runs() { (LD_BIND_NOW=1 LD_LIBRARY_PATH=new ./app) >/dev/null 2>&1; }
fails() { ! runs; }
# verdict NAME STATUS TEXT
verdict() {
    expect "$1" "$2" "$3" ctdc diff old/libacme.so.1 new/libacme.so.1
    if [ "$2" = 0 ]; then check "$1: the old program runs" runs; else check "$1: the old program fails" fails 2>/dev/null; fi
}

one='int acme_a(void) { return 0; }'
two="$one int acme_f(int x) { return x; }"
hidden="$one int old(int x) { return x; } __asm__(\".symver old,acme_f@VERSION\");"
build old acme "$two"
needs "a loader with symbol versions" getconf GNU_LIBC_VERSION
needs "running the target's programs" program 'int acme_a(void), acme_f(int); int main(void) { return acme_a() + acme_f(0); }'
build new acme "$two" 'V1 { global: acme_*; local: *; };'
verdict "a library gains versions" 0 "0 binary breaks"
build new acme "${hidden/VERSION/V1}" 'V1 { global: acme_*; local: *; };'
verdict "no version takes the first, even if it is hidden" 0 "0 binary breaks"
build new acme "${hidden/VERSION/V2}" 'V1 { global: acme_a; local: *; }; V2 { global: acme_f; } V1;'
verdict "but no later hidden one" 1 "to programs that ask for no version; it has 'acme_f@V2'"
expect "agree binds in the same way" 1 "'acme_f' differs from 'app' to 'new/libacme.so.1': the library does not export it" ctdc agree app new/libacme.so.1
build new acme "$one int acme_f;"
verdict "a function becomes data" 1 "binary break in 'acme_f'"
expect "which its symbol shows" 1 "the symbol is now a variable, expected a function" ctdc diff --symbols-only {old,new}/libacme.so.1

build old acme "$two" 'V1 { global: acme_*; local: *; };' && program "$(cat app.c)"
build new acme "$two" 'V2 { global: acme_*; local: *; };'
verdict "a version is renamed" 1 "no longer exports it in this version
1 binary break,"
expect "agree names the version" 1 "does not export it in the version V1" ctdc agree app new/libacme.so.1
build new acme "$two" 'V1 { global: acme_a; };'
verdict "a symbol loses its version, which the library still defines" 0 "0 binary breaks"
both='int next(int x, int y) { return x + y; } __asm__(".symver next,acme_f@@V2");'
build new acme "${hidden/VERSION/V1} $both" 'V1 { global: acme_*; local: *; }; V2 { global: acme_f; } V1;'
verdict "a new prototype under a new version" 0 "source break in 'acme_f': it takes 2 parameters"
expect "agree takes the version that the program was linked to" 0 "2 symbols and 0 types: all agree" ctdc agree app new/libacme.so.1

data='int acme_n = 4; void acme_f(void) { acme_n = 8; }'
build old acme "$data" && program 'extern int acme_n; void acme_f(void); int main(void) { acme_f(); return acme_n != 8; }'
build new acme "$data" '' -fvisibility=protected
expect "data becomes protected" 1 "binary break in 'acme_n': the object is now protected" ctdc diff {old,new}/libacme.so.1
expect "and ceases to be" 0 "0 binary breaks" ctdc diff {new,old}/libacme.so.1
build new acme 'const int acme_n = 8; void acme_f(void) {}'
expect "data becomes constant" 1 "the object is now read-only" ctdc diff {old,new}/libacme.so.1
expect "or writable" 1 "the object is now writable" ctdc diff {new,old}/libacme.so.1
build old acme 'const char *acme_n = "";' && build new acme 'const char *const acme_n = "";'
expect "a constant that is relocated is constant" 1 "the object is now read-only" ctdc diff {old,new}/libacme.so.1
build old acme "__thread $data" && build new acme "$data"
expect "a variable is no longer thread-local" 1 "is now a variable, expected a thread-local variable" ctdc diff --symbols-only {old,new}/libacme.so.1

build old acme "$two" && program 'int acme_a(void), acme_f(int); int main(void) { return acme_a() + acme_f(0); }'
echo 'int acme_a(void), acme_f(int);' >acme.h
ctdc lock --interface --library old/libacme.so.1 -o one.h acme.h >/dev/null
split=(--library new/libacme.so.1 --library new/libcore.so.1)
build new core 'int acme_f(int x) { return x; }' && build new acme "$one"
expect "a symbol moves to another library" 1 "only libcore.so.1 exports it now, and programs look for it in libacme.so.1" ctdc lock --verify -o one.h "${split[@]}" acme.h
check "and the old program fails" fails
build new acme "$one" '' -Wl,--no-as-needed new/libcore.so.1
expect "unless the first loads the second" 0 "0 binary breaks" ctdc lock --verify -o one.h "${split[@]}" acme.h
check "and then it runs" runs
ctdc lock --interface -o two.h "${split[@]}" acme.h >/dev/null
expect "a lock records each library" 0 "library 'libacme' soname 'libacme.so.1' needs 'libcore';
library 'libcore' soname 'libcore.so.1';" cat two.h
expect "and is current" 0 "0 binary breaks" ctdc lock --verify --current -o two.h acme.h
expect "one that is gone is a break" 1 "binary break in 'libcore.so.1': it is not among the libraries" ctdc lock --verify -o two.h --library old/libacme.so.1 acme.h
build new core 'int acme_g(void) { return 0; }' '' -Wl,-soname,libcore.so.2
expect "a new SONAME excuses the breaks of its library" 0 "has changed from libcore.so.1 to libcore.so.2." ctdc lock --verify -o two.h acme.h
build new acme 'int acme_b(void) { return 0; }'
expect "and of no other" 1 "error: binary break in 'acme_a'
but that of another library must too" ctdc lock --verify -o two.h acme.h

echo "$two" | plain_cc -g -shared -fPIC -xc - -o new/libacme.so.1
expect "a lost SONAME is a break" 1 "binary break in 'libacme.so.1': the library has lost its SONAME" ctdc diff {old,new}/libacme.so.1
expect "which can be accepted" 0 "accepted: libacme.so.1" ctdc diff --accept libacme.so.1 {old,new}/libacme.so.1
expect "a SONAME that is gained is none" 0 "0 binary breaks" ctdc diff {new,old}/libacme.so.1
cp old/libacme.so.1 libacme.so.12.0.0
expect "a name that libtool would not give has none of its numbers" 0 "-version-info current:revision+1:age" ctdc diff libacme.so.12.0.0 libacme.so.12.0.0

build new acme "$one" && strip new/libacme.so.1 -o less.so && strip old/libacme.so.1 -o all.so
expect "stripped libraries are compared by their symbols" 1 "binary break in 'acme_f'
Not checked: the types of 'all.so'" ctdc diff all.so less.so
expect "which are too little to pass them" 2 "or pass --symbols-only" ctdc diff less.so all.so
check "or to advise on them" lacks "SONAME can stay"
expect "unless that is asked for" 0 "added: acme_f" ctdc diff --symbols-only less.so all.so
expect "a lock is compared with a stripped library too" 1 "binary break in 'acme_f'" ctdc diff one.h less.so

sed -e 's/"ctdc-lock [0-9]/"ctdc-lock 2/' -e "/\"library 'libacme' /d" -e "s/' function;/';/" \
    -e "s/^\\( *\\)\"library 'old.*/&\\n\\1\"soname 'libacme.so.1';\"/" one.h >earlier.h
build new acme "$one int acme_f(int x) { return x; }" '' -Wl,-soname,libacme.so.2
expect "a lock that says less of its symbols still has its SONAME" 0 "from libacme.so.1 to libacme.so.2" ctdc lock --verify -o earlier.h --library new/libacme.so.1 acme.h

build old acme "__thread $data"
needs "-flto" build new acme "__thread $data" '' -flto
expect "-flto does not say that a variable is thread-local" 0 "0 binary breaks" ctdc diff {old,new}/libacme.so.1
