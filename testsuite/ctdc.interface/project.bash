# A small library, for the scripts beside this one.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

release_one() {
    mkdir -p include
    cat >include/acme.h <<'END'
#ifndef ACME_H
#define ACME_H
#define ACME_VERSION "1.0"
#define ACME_APPEND 2
#define ACME_TWICE(x) (2 * (x))
enum acme_codec { ACME_RAW, ACME_GZIP, ACME_CODEC_COUNT };
struct acme_info { int level; int depth; };
struct acme_options { int level; int spare[2]; };
extern int acme_errno;
int acme_open(const char *path);
int acme_close(int file);
const struct acme_info *acme_info(void);
#endif
END
}

# edit SCRIPT: changes the header with sed.
edit() { sed -i -e "$1" include/acme.h; }

lock() { ctdc lock -o abi.h "$@" include/acme.h; }

# json EXPRESSION: is true of `j`, the JSON that the last `expect` printed.
json() { python3 -c "import json, sys; j = json.load(sys.stdin); sys.exit(not ($1))" <<<"$output"; }
