# What only the dynamic relocations of a file tell.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

# library NAME SOURCE
library() { plain_cc -g -shared -fPIC -Wl,-soname,libacme.so -xc - -o "$1" <<<"$2"; }
library libacme.so 'int acme_level, acme_spare; void acme_run(void) {}'
echo 'extern int acme_level; void acme_run(void); int *own = &acme_level;
int main(void) { acme_run(); return acme_level + *own; }' >app.c
plain_cc -g -fno-pie -no-pie app.c libacme.so -o app
mkdir new
library new/libacme.so 'int acme_level; void acme_run(void) {}'
expect "a variable that the program does not copy may go" 0 "2 symbols and 0 types: all agree" ctdc agree app new/libacme.so
library new/libacme.so 'int acme_spare; void acme_run(void) {}'
expect "one that it copies may not" 1 "'acme_level' differs from 'app' to 'new/libacme.so': the library does not export it
1 disagreement" ctdc agree app new/libacme.so

needs "g++" command -v "${TARGET_CXX##* }"
cat >old.hh <<'EOF'
struct Pump { virtual ~Pump(); virtual int rate() { return 1; } virtual void stop(); };
struct Shape { virtual ~Shape(); virtual int area() = 0; };
template <class T> T twice(T value);
template <class T> T half(T value) { return value / 2; }
inline int one() { return 1; }
EOF
cat >old.cc <<'EOF'
#include "acme.hh"
Pump::~Pump() {} void Pump::stop() {} Shape::~Shape() {}
template <class T> T twice(T value) { return value + value; }
template int twice(int);
template long twice(long);
template <class T> T next(T value) { return value + one(); }
int run(int count) { return next(half(count)); }
EOF
# release NAME EDIT [FLAG...]
release() {
    sed "$2" old.hh >acme.hh && sed "$2" old.cc >acme.cc &&
        $TARGET_CXX -g -shared -fPIC acme.cc -Wl,-soname,libacme.so -o "$1.so" "${@:3}"
}
changes() { ctdc diff --level=open "$@" old.so new.so; }
release old ''
ctdc lock --interface -o binary.h old.so >/dev/null
ctdc lock --interface -o header.h --library old.so acme.hh -- -xc++ >/dev/null

release new 's/rate() { return 1; }/rate() = 0;/'
expect "an inline method becomes pure" 1 "'vtable for Pump': a virtual function of the class is now pure" changes
expect "which is open, as it is in headers" 0 "is now pure; it is open whether" ctdc diff binary.h new.so
check "a class that was abstract before is no finding" lacks Shape
expect "headers name the method" 0 "'Pump::rate()': it is now pure" \
    ctdc lock --verify -o header.h --library new.so acme.hh -- -xc++
check "and the table then adds nothing" lacks vtable
release new 's/stop();/stop() = 0;/'
expect "one that keeps its body" 1 "is now pure" changes
release new 's/area() = 0;/area() { return 0; }/'
expect "a pure method may get a body" 0 "0 binary breaks, 0 source breaks" changes

release new '/template long/d'
expect "an explicit instance is gone" 1 "open change in 'long twice<long>(long)': the library no longer exports it
it seems to be an explicit instance" changes
expect "which a lock remembers" 0 "open change in 'long twice<long>(long)'" ctdc diff binary.h new.so
release new '' -O2
expect "instances that were inlined are no finding" 0 "0 binary breaks, 0 source breaks" changes
release old '' -Wl,-Bsymbolic-functions
expect "nor in a library whose calls have no relocations" 0 "0 binary breaks, 0 source breaks" changes
