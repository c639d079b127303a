# Every type keeps its own lock, under every rule, though the text says less than GCC knows.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >first.h <<'EOF'
#include <ctdc.h>
#include <time.h>
struct inner { int x, y; };
struct wrapper { struct inner only; };
struct chars { char low : 3; char high CTDC_DEFAULT('\xe9'); };
struct outer {
    struct inner one, two[2];
    struct wrapper wrapped;
    struct timespec at;
    union { long whole; struct inner parts; };
};
EOF
lock() { rm -f abi.h && ctdc lock -o abi.h --policy "$1" first.h -- -I"$top_srcdir/include" "${@:2}"; }
build() { plugin_cc -fsyntax-only -include abi.h -xc "$@"; }

for sign in -fsigned-char -funsigned-char; do
    for rule in exact exact_by_position backward overlay "layout, any_names" layout; do
        expect "$rule, $sign: is locked" 0 "4 types locked" lock "$rule" $sign
        expect "$rule, $sign: keeps its lock" 0 "" build first.h $sign
    done
done
expect "a bit-field of plain char has a sign" 1 "field 'low' is int3, expected uint3" \
    build first.h -fsigned-char

lock "layout, any_names" >/dev/null
sed 's/struct inner one,/int a, b; struct inner/' first.h >second.h
expect "any_names cannot see into a type that the lock only names" 1 \
    "field 'one' is int32, expected struct inner" build second.h
