# A small program with one check of each kind, for tests of how the compiler is run.
# -DDRIFT=N makes one of them fail with ${drift_messages[N]}.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >sample.h <<'EOF'
#include <ctdc.h>
#ifndef DRIFT
#define DRIFT 0
#endif
enum kind { KIND_ONE };
typedef const char *maybe_text CTDC_OPTIONAL;
struct contract { int id; enum kind kind; CTDC_LIST(maybe_text) tags; };
struct CTDC_CONTRACT(struct contract, exact) row {
#if DRIFT == 1
    CTDC_LIST(const char *) tags;
#else
    CTDC_LIST(maybe_text) tags;
#endif
    enum kind kind;
    int id;
};
struct locked { char bytes[DRIFT == 2 ? 8 : 4]; };
struct header { int id; };
int post(const void *message) CTDC_ACCEPTS(1, struct header, layout_prefix);
EOF
cat >checks.c <<'EOF'
#include "sample.h"
int post(const void *message) { return ((const struct header *)message)->id; }
int send_all(const struct contract *contract, const struct row *row, const void *raw)
{
#if DRIFT == 3
    post(row);
#endif
    return post(contract) + post(CTDC_TRUST(raw)) + row->id;
}
EOF
cat >main.c <<'EOF'
#include "sample.h"
int send_all(const struct contract *contract, const struct row *row, const void *raw);
CTDC_DESCRIBE(row_shape, struct row);
int main(void)
{
    static struct row row;
    struct contract contract;
    const ctdc_shape *volatile shape = &row_shape;
    row.id = 7;
    CTDC_CONVERT(&contract, &row, exact);
    return !(send_all(&contract, &row, &contract) == 21 && shape->blob_);
}
EOF
ctdc lock -o abi.h --only locked sample.h >/dev/null
drift_messages=("" "field 'tags[]' is required, expected optional" "field 'bytes' is char[8]"
    "field 'id' is at offset")

# holds NAME COMMAND...: the command passes in silence, and fails on each kind of drift.
holds() {
    local name=$1 drift
    shift
    for drift in 1 2 3; do
        expect "$name finds drift $drift" 1 "${drift_messages[drift]}" "$@" -DDRIFT=$drift
    done
    expect "$name conforms" 0 "" "$@"
}

# A port of the loopback address that nothing listens on, for a test's own server.
free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}
