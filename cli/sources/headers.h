/* Some headers with all that they declare, macros too. */
#ifndef CLI_HEADERS_H
#define CLI_HEADERS_H

#include "cli/sources/compiler.h"
#include "cli/sources/macros.h"
#include "cli/sources/unit.h"

struct headers {
    struct unit *unit; /* a declaration there has a `header` only if it is in scope */
    struct scope *scope;
    struct words files; /* all that the compiler read */
    bool is_cxx;
};

/* `locked`, which may be NULL, names macros whose values are wanted wherever they now lie. */
struct headers load_headers(const struct compilation *compilation, struct scope *scope,
                            const struct ctd_interface *locked);

/* The last step of that: declares the macros, and gives each declaration its header and its body.
 */
void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope);

#endif
