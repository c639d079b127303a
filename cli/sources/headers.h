/* Some headers with all that they declare, macros too. */
#ifndef CLI_HEADERS_H
#define CLI_HEADERS_H

#include "cli/sources/compiler.h"
#include "cli/sources/macros.h"
#include "cli/sources/unit.h"

#include <sys/types.h>

struct headers {
    struct unit *unit; /* a declaration there has a `header` only if it is in scope */
    struct scope *scope;
    struct words files; /* all that the compiler read */
    bool is_cxx;
};

/* `locked`, which may be NULL, names macros whose values are wanted wherever they now lie. */
struct headers load_headers(const struct compilation *compilation, struct scope *scope,
                            const struct ctd_interface *locked);

/* The compiles of load_headers, begun in a second process while this one does other work. */
struct head_start {
    const struct words *files;
    FILE *preprocessed;
    FILE *probes;
    FILE *dump;
    FILE *messages;
    pid_t child;
};

struct head_start start_headers(const struct compilation *compilation,
                                const struct header_choice *choice);

/* As load_headers, with the flags of `start`. It repeats each step whose input has changed. */
struct headers finish_headers(const struct head_start *start, const struct compilation *compilation,
                              struct scope *scope, const struct ctd_interface *locked);

/* The last step of loading: declares the macros, and gives each declaration its header and its
 * body.
 */
void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope);

#endif
