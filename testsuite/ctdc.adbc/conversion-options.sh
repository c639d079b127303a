# What only a conversion can do is refused for data, where it would change or invent a value.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >row.h <<'EOF'
#include <ctdc.h>
struct row { signed char id; };
struct trimmed { signed char id; int trim[2] CTDC_DEFAULT(7); };
EOF
echo '{"id": 1}' >rows.jsonl
expect "a plain rule passes" 0 "1 row" ctdc validate row.h row rows.jsonl --policy backward
for option in keep narrow; do
    expect "'$option' is refused" 2 "the option '$option' is for conversions" \
        ctdc validate row.h row rows.jsonl --policy "backward, $option"
done
expect "an array's default fills no column" 1 "an array's default serves only conversions" \
    ctdc validate row.h trimmed rows.jsonl --policy backward
