# An array is converted in a loop, so the code does not grow with its length.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >copy.c <<'EOF'
#include <ctdc.h>
struct from { struct { short a; int b; } items[LENGTH]; };
struct to { struct { long b; int a; } items[LENGTH]; };
void copy(struct to *to, const struct from *from) { CTDC_CONVERT(to, from, exact, widen); }
EOF
code_size() { plugin_cc -DLENGTH="$1" -c copy.c && size -A copy.o | awk '$1 == ".text" { print $2 }'; }
check "1,000 and 100,000 elements take as much code" [ "$(code_size 1000)" -eq "$(code_size 100000)" ]
