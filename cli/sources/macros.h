/* The macros of some headers, from the preprocessor's output. */
#ifndef CLI_MACROS_H
#define CLI_MACROS_H

#include "cli/sources/scope.h"
#include "core/interface/model/interface.h"

struct macro {
    const char *name;
    const char *parameters; /* as a declaration has them */
    const char *body;       /* to the end of its line */
    struct source_place place;
    bool is_defined; /* still, at the end */
    enum {
        NOT_LOOKED_AT,
        MAY_BE_AN_EXPRESSION,
        NO_EXPRESSION,
    } form;
    struct macro *next;
};

struct macros {
    struct macro *first;
    struct ctd_map by_name;
    struct words files; /* that were read */
    struct ctd_map file_places;
    struct ctd_map code_names; /* that appear outside directives */
};

/* `text` is what -E -dD gives. */
struct macros read_macros(const char *text);

/* C that has the plugin work out the value of each macro that may have one, if it is in scope or
 * `locked`, which may be NULL, has its name. */
const char *probes_of(struct macros *macros, struct scope *scope,
                      const struct ctd_interface *locked);

#endif
