/* The declarations of this translation unit as an interface. Macros are left to macros.h.
 *
 * The origin of each is a declaration or a type, so the interface must not outlive a callback from
 * GCC. */
#ifndef CTDC_DECLARATIONS_H
#define CTDC_DECLARATIONS_H

#include "plugin/shapes/shapes.h"

/* Adds those whose names `wanted` has. If that is null it adds all, and writes the records that say
 * where their code is to `code`. */
void read_declarations(shapes *all, const ctd_interface *wanted, ctd_interface *interface,
                       ctd_text *code);

location_t location_of_declaration(const ctd_declaration &declaration);

/* Whether a name that is defined here may be the one that a lock has from `header`. A source file
 * or the C library may have a private macro or typedef of the same name. */
bool may_be_locked(location_t location, const char *header);

/* As a ctd_declaration has them, or null. */
const char *attributes_of(ctd_arena *arena, ctd_declaration_kind kind, tree declaration);

/* A place in a dump. lib/core/shape/dump.h has its form. */
void write_place(ctd_text *records, location_t location);

/* Where the body or the initialiser of a declaration is, and which names in it are its own. */
void write_code(ctd_text *records, const char *name, tree declaration);

#endif
