# Without the plugin, marks and checks vanish with no warning; what needs it says so.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >all.c <<'EOF'
#include <ctdc.h>
typedef const char *maybe_text CTDC_OPTIONAL;
struct entry { int key; int value; };
struct customer {
    int has; int age CTDC_PRESENT_IF(has); int level CTDC_DEFAULT(1) CTDC_NAME("rank");
    struct entry *map CTDC_COUNTED_BY(n) CTDC_KEYED; int n; int on CTDC_BOOLEAN;
    int mine CTDC_IGNORE; int spare CTDC_RESERVED;
    CTDC_LIST(maybe_text) tags; CTDC_MAP(int, CTDC_MAYBE(ctdc_date)) days; CTDC_DECIMAL(9, 2) price;
};
struct CTDC_CONTRACT(struct customer, forward) row { ctdc_timestamp mine; int on CTDC_BOOLEAN; };
CTDC_CONFORMS(struct row, struct row, exact, ignore(mine));
CTDC_EXPECT_DRIFT(struct row, struct customer, exact);
void post(const void *message) CTDC_ACCEPTS(1, struct row, layout);
void use(void *raw);
void use(void *raw)
{
    CTDC_CONFORMS(struct row, struct row, layout);
    int after = 0;
    post(CTDC_TRUST(raw));
    (void)after;
}
EOF
strict=(-pedantic -Wall -Wextra -Wshadow -Wundef -Wredundant-decls -fsyntax-only)
for compiler in plain_cc plugin_cc; do
    for standard in c89 c99 c11 c17 c2x; do
        expect "$compiler -std=$standard" 0 "" $compiler -std=$standard "${strict[@]}" all.c
    done
    for standard in c++98 c++11 c++20; do
        expect "$compiler -std=$standard" 0 "" $compiler -xc++ -std=$standard "${strict[@]}" all.c
    done
    expect "$compiler, freestanding" 0 "" $compiler -ffreestanding -nostdinc "${strict[@]}" all.c
done

expect "CTDC_REQUIRE_PLUGIN without it" 1 "the ctdc plugin is not loaded" \
    plain_cc -DCTDC_REQUIRE_PLUGIN -fsyntax-only all.c
expect "CTDC_REQUIRE_PLUGIN with it" 0 "" plugin_cc -DCTDC_REQUIRE_PLUGIN -fsyntax-only all.c

cat >convert.c <<'EOF'
#include <ctdc.h>
struct a { int x; };
CTDC_DESCRIBE(shape, struct a);
const void *copy(struct a *to, const struct a *from) { CTDC_CONVERT(to, from, exact); return &shape; }
EOF
expect "what generates code needs the plugin" 1 "CTDC_CONVERT_needs_gcc_with_fplugin_ctdc
CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc" plain_cc -fsyntax-only convert.c
expect "and builds with it" 0 "" plugin_cc -c convert.c

needs clang command -v clang
expect "clang" 0 "" clang -I"$top_srcdir/include" -std=c89 "${strict[@]}" all.c
