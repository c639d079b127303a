/* Type entries as shapes. */
#ifndef CLI_DWARF_TYPES_H
#define CLI_DWARF_TYPES_H

#include "cli/sources/dwarf/reader.h"

/* A struct, union or enum gets its members later, from fields.h. */
struct use read_type(struct reader *reader, Dwarf_Die *entry);

/* The type that an entry has, which is void if it names none. */
struct use read_type_of(struct reader *reader, Dwarf_Die *entry);

/* The type of a function, or of an entry for a function's type. `definition` is the entry of the
 * function's code, or else `entry` again. */
uint32_t read_function(struct reader *reader, Dwarf_Die *entry, Dwarf_Die *definition);

void name_parameters(struct reader *reader, uint32_t function, Dwarf_Die *definition);

/* The class that a method's `this` points to; else CTD_NONE. */
uint32_t read_owner(struct reader *reader, Dwarf_Die *method);

const char *typedef_name(struct reader *reader, Dwarf_Die *entry);
uint32_t add_void_pointer(struct reader *reader);

/* If it is a class that this unit only declares, or an array of those, gives it another unit's
 * body.
 */
void complete_held_type(struct reader *reader, uint32_t index);

#endif
