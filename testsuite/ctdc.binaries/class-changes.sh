# What diff and agree say of a changed class, where only debug information and symbols tell of it.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

needs "g++" command -v "${TARGET_CXX##* }"
cat >old.hh <<'EOF'
namespace acme {
struct Foreign { virtual void first(); virtual void second(); };
struct Point { int x, y; };
struct Base { virtual ~Base(); virtual int rate() const; int id; };
struct Pump : Base { Pump(); virtual void start(); virtual void stop(); int count(Point at); long level; };
struct Widget : Foreign { virtual void show(); virtual void hide(); };
template <class T> T twice(T value) { return value + value; }
}
EOF
cat >old.cc <<'EOF'
#include "acme.hh"
acme::Pump::Pump() {} void acme::Pump::start() {} void acme::Pump::stop() {}
int acme::Pump::count(Point at) { return twice(at.x); }
void acme::Widget::show() {} void acme::Widget::hide() {}
EOF
echo '#include "acme.hh"
acme::Base::~Base() {} int acme::Base::rate() const { return id; }' >base.cc
# release NAME HEADER_EDIT SOURCE_EDIT [FLAG...]
release() {
    sed "$2" old.hh >acme.hh && sed "$3" old.cc >acme.cc &&
        $TARGET_CXX -g -shared -fPIC acme.cc base.cc -Wl,-soname,libacme.so -o "$1.so" "${@:4}"
}
changes() { ctdc diff "$@" old.so new.so; }
release old '' ''
echo '#include "acme.hh"
int main() { acme::Pump pump; return pump.count({1, 2}); }' >app.cc
$TARGET_CXX -g -c app.cc && $TARGET_CXX -g -femit-class-debug-always -c app.cc -o whole.o
ctdc lock --interface -o header.h --except '*Foreign::*' acme.hh -- -xc++ >/dev/null
expect "a header's lock fits its library" 0 "0 binary breaks, 0 source breaks" ctdc diff header.h old.so
expect "and the library its header" 0 "0 binary breaks, 0 source breaks" ctdc breaking --against old.so --library old.so acme.hh -- -xc++

release new '' '' -O2
expect "an instance that was optimised away is no finding" 0 "0 binary breaks, 0 source breaks, 0 added" changes
release new 's/virtual void start(); virtual void stop();/virtual void stop(); virtual void start();/' ''
expect "two slots are swapped" 1 "binary break in 'struct acme::Pump'" changes
expect "agree finds that too" 1 "'struct acme::Pump' differs" ctdc agree whole.o new.so
expect "or says that it cannot" 0 "Not checked: the layout of 'acme::Pump' and 'acme::Base', which the debug information only declares" ctdc agree app.o new.so
release new 's/virtual void show(); virtual void hide();/virtual void hide(); virtual void show();/' ''
expect "also below a base that no unit describes" 1 "binary break in 'struct acme::Widget'" changes
release new 's/virtual void show();/void second(); &/' '$ a void acme::Widget::second() {}'
expect "where a new override is no break" 0 "0 binary breaks" changes
release new 's/int id;/& virtual void more() {}/' ''
expect "a base in another unit gains a slot, and the tables' symbols follow from that" 1 "binary break in 'struct acme::Base'" changes
check "so they are no findings of their own" lacks "break in 'vtable for"
release new 's/long level;/char more; &/' ''
expect "a new field lies in the padding of a base" 1 "field 'more' is new" changes
release new 's/int x, y;/& ~Point() {}/' ''
expect "a class comes to be passed by address" 1 "by address" changes
release new 's/int count/long count/' 's/^int acme::Pump::count/long acme::Pump::count/'
expect "a result, which no symbol shows" 1 "binary break in 'acme::Pump::count(acme::Point)'" changes
expect "is accepted by its plain name" 0 "accepted: acme::Pump::count" changes --accept 'acme::Pump::count*'
release new 's/int count/static &/' ''
expect "nor that a method is static" 1 "binary break in 'acme::Pump::count(acme::Point)'" changes
release new 's/Pump();//' 's/acme::Pump::Pump() {}//'
expect "a constructor's two symbols are one break" 1 "binary break in 'acme::Pump::Pump()'
1 binary break," changes
expect "which agree demangles" 1 "'acme::Pump::Pump()' differs from 'whole.o' to 'new.so': the library does not export it" ctdc agree whole.o new.so
release new '' '' -fno-rtti
expect "type information is gone" 1 "'typeinfo for acme::Pump'" changes --symbols-only

echo 'template <class T> struct Pool { T take(); }; struct Late : acme::Base { void run(); };' >>old.hh
echo 'template <class T> T Pool<T>::take() { return 0; } template struct Pool<int>; void Late::run() {}' >>old.cc
release old '' '' && release new '' 's/template struct Pool<int>;//'
expect "an instance that users cannot make is gone" 1 "binary break in 'Pool<int>::take()'" changes
expect "a class that no unit describes is named" 1 "the layout of 'struct Late', which the debug information only declares" changes
check "and no function, as each is described" lacks "does not describe"
echo 'struct Valve { Valve(); }; Valve::Valve() {}' | $TARGET_CXX -fPIC -c -xc++ - -o plain.o
release new '' '' plain.o
expect "one that was compiled without -g is named" 0 "'Valve::Valve()', which the debug information does not describe" ctdc diff new.so new.so
echo 'void nothing() {}' | $TARGET_CXX -g -shared -fPIC -xc++ - -o bare.so
expect "a unit with no types at all is read" 0 "0 binary breaks" ctdc diff bare.so bare.so
echo 'void nothing(int) {}' | $TARGET_CXX -g1 -shared -fPIC -xc++ - -o brief.so
expect "but not one of -g1" 2 "compile it with -g, not -g1" ctdc diff brief.so brief.so

echo 'struct Part { virtual ~Part(); double a, b; }; Part::~Part() {}
struct Whole : virtual Part { Whole(); short id; MORE }; Whole::Whole() {}' >whole.cc
whole() { $TARGET_CXX -g -shared -fPIC -DMORE="$2" whole.cc -o "$1.so"; }
whole old '' && whole new 'short more;'
expect "a new field in a hole before a virtual base" 1 "binary break in 'struct Whole': field 'more' is new" changes
whole new 'void more();'
expect "but not a new method" 0 "0 binary breaks" changes
