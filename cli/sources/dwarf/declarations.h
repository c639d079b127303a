/* The types, typedefs, functions and variables of a compilation unit. */
#ifndef CLI_DWARF_DECLARATIONS_H
#define CLI_DWARF_DECLARATIONS_H

#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/dwarf/reader.h"

enum detail {
    DESCRIBES_NOTHING,
    DESCRIBES_ONLY_NAMES, /* as under -g1, where every function looks like `void f()` */
    DESCRIBES_TYPES,
};

/* Fills in the unit's `part` and `is_unlockable`. */
enum detail read_declarations(struct reader *reader, Dwarf_Die *root, struct compiled *unit);

#endif
