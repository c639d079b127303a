/* What the name of a typedef says about a type. The plugin and the reader of DWARF both ask here.
 */
#ifndef CTD_TYPEDEFS_H
#define CTD_TYPEDEFS_H

#include "core/shape/shape.h"

/* The marks that a typedef of an integer gives, apart from a named order of bytes. */
uint32_t ctd_marks_of_typedef(const char *name);

/* For a typedef of <ctdc.h> such as ctdc_date; else CTD_LOGICAL_COUNT. */
enum ctd_logical ctd_logical_of_typedef(const char *name);

/* Marks a struct of two fields if it is a container of <ctdc.h>, which is known by the typedef of
 * its flag or count. `typedef_names` has one for each field, or NULL. */
void ctd_mark_container(struct ctd_builder *builder, uint32_t record,
                        const char *const typedef_names[2]);

#endif
