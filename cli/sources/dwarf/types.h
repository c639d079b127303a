/* Type entries as shapes. */
#ifndef CLI_DWARF_TYPES_H
#define CLI_DWARF_TYPES_H

#include "cli/sources/dwarf/reader.h"

/* A struct, union or enum gets its members later, from fields.h. */
struct use read_type(struct reader *reader, Dwarf_Die *entry);

/* The type that an entry has, which is void if it names none. */
struct use read_type_of(struct reader *reader, Dwarf_Die *entry);

/* The type of a function, or of an entry for a function's type. */
uint32_t read_function(struct reader *reader, Dwarf_Die *entry);

#endif
