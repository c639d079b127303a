# How open findings and assumptions are shown and settled.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

lock() { ctdc lock -o abi.h acme.h "$@"; }
lacks() { ! "${@:2}" | grep -qF -- "$1"; }
has_json() { lock --verify --format=json | python3 -c "import json, sys; r = json.load(sys.stdin); sys.exit(not ($1))"; }
release() { printf '%s\n' "$@" >acme.h; }
first() { rm -f abi.h && release "$@" && lock --interface >/dev/null; }

first 'static inline int acme_slot(int id) { return id % 8; }'
release 'static inline int acme_slot(int id) { return id % 16; }'
expect "an open finding passes, and the advice depends on it" 0 "warning: open change in 'acme_slot'
0 added, 1 open
if what is open in 'acme_slot' is harmless" lock --verify
check "so nothing says that the SONAME can stay" lacks "SONAME can stay" lock --verify
check "JSON has it" has_json 'r["findings"][0]["open"] and r["release"]["soname_must_change"] is None'
expect "and Markdown" 0 "### Open findings" lock --verify --format=markdown
expect "and annotations" 0 "title=ctdc-body::open change in 'acme_slot'" lock --verify --format=github
expect "and SARIF" 0 '"ruleId": "ctdc-body"' lock --verify --format=sarif
expect "--level=open fails on it" 1 "error: open change in 'acme_slot'" lock --verify --level=open
expect "--accept settles it" 0 "The SONAME can stay" ctdc breaking --against abi.h --level=open --accept acme_slot acme.h
lock --level=open >/dev/null
expect "and so does an update" 0 "The SONAME can stay" lock --verify

first 'enum acme_op { ACME_GET, ACME_PUT, ACME_OP_COUNT };' '#define ACME_VERSION 3'
release 'enum acme_op { ACME_GET, ACME_PUT, ACME_OP_COUNT };' '#define ACME_VERSION 4'
expect "a new version is a patch, and leaves the lock current" 0 "Assumed to be version numbers: 'ACME_VERSION'.
Next release: patch" lock --verify --current
release 'enum acme_op { ACME_GET, ACME_PUT, ACME_LIST, ACME_OP_COUNT };' '#define ACME_VERSION 3'
expect "an assumption is listed" 0 "Assumed to be counts: 'ACME_OP_COUNT'." lock --verify
check "in JSON too" has_json 'r["assumed"][0]["idiom"] == "count ACME_OP_COUNT" and not r["findings"]'
check "but not once it is stated" lacks Assumed lock --verify --idiom 'count ACME_OP_COUNT'

first '#define ACME_LIMIT_FILES 8' '#define ACME_LIMIT_USERS 20' '#define ACME_PORT 80'
release '#define ACME_LIMIT_FILES 9' '#define ACME_LIMIT_USERS 50' '#define ACME_PORT 80'
expect "an idiom takes wildcards" 0 "0 binary breaks" lock --verify --idiom 'varies ACME_LIMIT_*'
sed -i 's/PORT 80/PORT 81/' acme.h
expect "which excuse only what they match" 1 "1 binary break" lock --verify --idiom 'varies ACME_LIMIT_*'

first 'enum acme_reg { ACME_A, ACME_B, ACME_STOP, ACME_X = ACME_A, ACME_Y = ACME_B };'
release 'enum acme_reg { ACME_A, ACME_B, ACME_C, ACME_STOP, ACME_X = ACME_B, ACME_Y = ACME_A };'
expect "to accept one break accepts no other" 1 "error: binary break in 'ACME_X'" lock --accept ACME_STOP --reason meant

first 'struct acme_item { int id; };' 'int acme_list(struct acme_item items[]);'
release 'struct acme_item { int id, kind; };' 'int acme_list(struct acme_item items[]);'
check "growth is not suggested for an element of an array" lacks "grows" lock --verify

first 'static const char acme_file[] = __FILE__;' '#define ACME_WIDE ((unsigned __int128)1 << 100)'
mkdir moved && cp acme.h moved
expect "__FILE__ and a constant of 128 bits are unchanged in another folder" 0 "Next release: patch" ctdc lock --verify -o abi.h moved/acme.h
sed -i 's/<< 100/<< 101/' acme.h
expect "and such a constant is compared" 1 "binary break in 'ACME_WIDE'" lock --verify

read -ra cxx <<<"${TARGET_CXX:?}"
needs "g++" "${cxx[@]}" --version
rm -f abi.h && release 'namespace acme { struct Pump { int rate() const; int rate(int); void stop(); }; int version(); }'
expect "a .h of C++ gets the flag" 2 "-- -xc++" lock --interface
lock --interface -- -xc++ >/dev/null
expect "which the lock remembers" 0 "0 binary breaks" lock --verify
sed -i 's/int rate/long rate/g' acme.h
accept() { ctdc breaking --against abi.h acme.h --accept "$1"; }
expect "a whole name is one overload" 1 "error: binary break in 'acme::Pump::rate(int)'" accept 'acme::Pump::rate() const'
expect "a name without parameters is all" 0 "accepted: acme::Pump::rate(int)" accept acme::Pump::rate
expect "and a class is its members" 0 "accepted: acme::Pump::rate() const" accept acme::Pump
expect "but no other's" 1 "error: binary break" accept acme::version
cp acme.h acme.hpp
expect "a .hpp needs no flag" 0 "function 'acme::version()'" ctdc lock --interface acme.hpp

echo 'template <class T> struct Gauge { T read() const; T twice() const { return 2 * read(); } };' >gauge.hpp
build() { echo "template <class T> T Gauge<T>::read() const { return 1; } $1" | "${cxx[@]}" -include gauge.hpp -shared -fPIC -xc++ - -o libgauge.so; }
build 'template struct Gauge<int>; template struct Gauge<long>;'
ctdc lock --interface -o gauge.lock --library libgauge.so gauge.hpp >/dev/null
build 'template int Gauge<int>::read() const; template long Gauge<long>::read() const;'
expect "an instance that programs make for themselves may go" 0 "0 binary breaks" ctdc lock --verify -o gauge.lock gauge.hpp
build 'template struct Gauge<int>;'
expect "one that they cannot is a break" 1 "binary break in 'Gauge<long>::read() const'" ctdc lock --verify -o gauge.lock gauge.hpp

first '#define ACME_COMPILER (__GNUC__ * 100)' 'int acme_open(void);'
expect "a macro that follows the compiler's version is no finding" 0 "0 binary breaks" lock --verify -- -w -U__GNUC__ -D__GNUC__=99

pump() { echo "struct Pump { Pump(int); $1 }; Pump::Pump(int) {} $2" | "${cxx[@]}" -g -shared -fPIC -xc++ - -o "$3"; }
pump '' '' old.so && pump 'Pump(long);' 'Pump::Pump(long) {}' new.so
expect "a new constructor is one addition" 0 "0 source breaks, 1 added" ctdc diff old.so new.so

wide() { echo "enum small : __int128 { LOW = $1 }; enum class large : __int128 { LOW }; struct gauge { $2 level; };" >wide.hpp; }
wide 1 small && ctdc lock --interface -o wide.lock wide.hpp >/dev/null
expect "what cannot be modelled is no finding while it is unchanged" 0 "0 binary breaks, 0 source breaks, 0 added" ctdc lock --verify -o wide.lock wide.hpp
wide 1 large
expect "and is exit 2 by name once it has changed" 2 "cannot check 'struct gauge'
Next release: not known" ctdc lock --verify -o wide.lock wide.hpp
wide 2 small
expect "its enumerators are still compared" 1 "binary break in 'LOW': its value is 2, expected 1" ctdc lock --verify -o wide.lock wide.hpp
