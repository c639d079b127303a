/* What one compilation unit of a binary declares. */
#ifndef CLI_DWARF_COMPILED_H
#define CLI_DWARF_COMPILED_H

#include "cli/sources/merge/merge.h"

/* The origin of a declaration. */
struct compiled_origin {
    struct source_place place; /* first, as that is what other origins are */
    bool is_defined;           /* of a function or variable: here, and not elsewhere */
    bool is_alias;             /* it is known only as another symbol at a function's address */
    bool hides_body;           /* it is declared in a header, and defined in a source file */
    uint32_t owner;            /* a link to the class of a method */
};

struct compiled {
    const char *source; /* the file that was compiled */
    struct merge_part part;
    const bool *is_unlockable; /* for each type: the plugin would make another shape of it */
    bool ignores_case;         /* as Fortran does */
    bool declares_imports;     /* it has an entry for each function and variable that it uses */
};

static inline const struct compiled_origin *origin_of(const struct ctd_declaration *declaration)
{
    return declaration->origin;
}

static inline bool is_linked_to(const struct ctd_declaration *declaration)
{
    return declaration->kind == CTD_DECLARES_FUNCTION || declaration->kind == CTD_DECLARES_VARIABLE;
}

/* Adds a declaration for each enumerator of `type`. DWARF gives them no places of their own. */
void declare_enumerators(struct ctd_interface *interface, uint32_t type,
                         const struct source_place *place);

#endif
