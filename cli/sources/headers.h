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

/* Begins the compiles of load_headers in a second process, while this one does other work. */
struct head_start *start_headers(const struct compilation *compilation, struct scope *scope);

/* Waits for them. Returns NULL unless all went well and in silence. */
const struct headers *await_headers(struct head_start *start);

/* As load_headers. It compiles again, where the user can see it, unless those compiles will do.
 * `files` may be NULL, for the same as before. */
struct headers finish_headers(struct head_start *start, const struct words *files,
                              const struct ctd_interface *locked);

/* The last step of loading: declares the macros, and gives each declaration its header and body. */
void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope);

#endif
