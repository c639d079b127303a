/* The macros of some headers, from the preprocessor's output. */
#ifndef CLI_MACROS_H
#define CLI_MACROS_H

#include "cli/sources/scope.h"
#include "core/interface/model/interface.h"

/* What gives another value in another place or at another time. */
#define NAMES_OF_THE_MOMENT                                                                        \
    "__FILE__ __FILE_NAME__ __BASE_FILE__ __LINE__ __DATE__ __TIME__ __TIMESTAMP__ __COUNTER__ "   \
    "__func__ __FUNCTION__ __PRETTY_FUNCTION__"

/* What is said of a declaration, and is no value. */
#define NAMES_OF_DECORATIONS                                                                       \
    "__attribute__ __attribute __declspec _Pragma __asm__ __asm extern static inline __inline "    \
    "__inline__ typedef namespace constexpr noexcept override"

struct macro {
    const char *name;
    const char *parameters;      /* as a declaration has them */
    const char *parameter_names; /* as they are written; or empty */
    const char *body;            /* to the end of its line */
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
    struct words files;        /* that were read */
    struct ctd_map read_files; /* what is known of each */
    struct ctd_map code_names; /* that appear outside directives */
};

/* `text` is what -E -dD gives. */
struct macros read_macros(const char *text);

/* As header_of, but what follows a `#line`, as in a generated parser, is still in its header. */
const char *header_holding(const struct macros *macros, struct scope *scope,
                           const struct source_place *place);

/* Whether the preprocessor gave anything but directives for these lines of a file. */
bool has_code_between(const struct macros *macros, const char *file, uint32_t first, uint32_t last);

/* C that has the plugin work out the value of each macro that may have one, if it is in scope or
 * `locked`, which may be NULL, has its name. */
const char *probes_of(struct macros *macros, struct scope *scope,
                      const struct ctd_interface *locked);

#endif
