# A small library with private types, and a program that uses it and has a private type of its own.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mkdir -p vendor app
cat >vendor/acme.h <<'EOF'
#include <sys/types.h>
enum acme_mode { ACME_FAST, ACME_SAFE };
struct acme_options {
    char version;
    enum acme_mode mode;
    off_t limit;
#ifdef ACME_IPV6
    unsigned char address6[16];
#endif
    int port;
};
/* It is only ever passed as a void pointer. */
struct acme_retry { char tries; enum acme_mode mode; };
typedef struct acme acme;
acme *acme_open(const struct acme_options *options);
int acme_set(acme *session, void *value);
extern int acme_errors;
EOF
echo 'struct list { char kind; struct list *next; };' >vendor/private.h
cat >vendor/acme.c <<'EOF'
#include "acme.h"
#include "private.h"
struct node { long weight; };
struct acme { struct node *first; struct list list; int port; };
int acme_errors;
acme *acme_open(const struct acme_options *options)
{
    static acme one;
    one.port = options->port;
    return &one;
}
int acme_set(acme *session, void *value)
{
    const struct acme_retry *retry = value;
    return session->port + retry->tries;
}
EOF
echo 'struct list { short mine[3]; };' >app/private.h
cat >app/app.c <<'EOF'
#include <acme.h>
#include "private.h"
struct node { char mark; struct list list; };
int main(void)
{
    struct node node = {0};
    struct acme_options options = {.port = 1};
    struct acme_retry retry = {.tries = node.mark};
    return acme_set(acme_open(&options), &retry) + acme_errors;
}
EOF

# library FILE [FLAG...]
library() { plain_cc -g -shared -nostdlib -fPIC vendor/acme.c -o "$@"; }
