/* The code in headers that programs compile into themselves: inline functions, templates, macros
 * and initialisers. Each gets a digest that no change of format, comment or local name alters.
 * Locks store these, so they must stay the same in every release. */
#ifndef CLI_CODE_H
#define CLI_CODE_H

#include "cli/sources/macros.h"
#include "cli/sources/tokens.h"
#include "cli/sources/unit.h"

/* Sets the `body`, the `uses` and the `written` of each declaration that has a header. */
void digest_code(const struct macros *macros, struct unit *unit);

struct span {
    const struct token *start;
    const struct token *body; /* after a constructor's initialisers */
    const struct token *end;
};

/* What stands for a local name: a parameter's position, or the order in which the others appear. */
struct locals {
    struct ctd_map numbers;
    uint32_t count;
};

/* The token after this one, or after the bracket that closes it. */
const struct token *past(const struct token *token);

/* Each is a list of names. */
struct locals locals_of(const char *parameters, const char *others);

/* Adds the variables that a macro's body declares, which no compiler has seen. */
void add_declared(struct locals *locals, struct span span);

/* Goes on from `digest`, and adds each name that is not local to `uses`. */
uint64_t digest_span(uint64_t digest, const struct macros *macros, struct span span,
                     struct locals *locals, struct ctd_text *uses);

/* Adds " KEY(width,height)" for the first list of named parameters in the span, if it has one. */
void write_callback(struct ctd_text *written, const char *key, struct span span);

/* The same for each parameter of a function, with its position as the key. Unless `constants` is
 * NULL, an array gets " POSITION[BOUND]". */
void write_parameters(struct ctd_text *written, const struct token *name, const char *function,
                      const struct ctd_interface *constants);

#endif
