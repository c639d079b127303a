/* Base types as shapes. */
#ifndef CLI_DWARF_SCALARS_H
#define CLI_DWARF_SCALARS_H

#include "cli/sources/dwarf/reader.h"

struct use read_scalar(struct reader *reader, Dwarf_Die *entry);

/* Void, as another language has it: what a pointer to it points to is not known. */
uint32_t add_unknown_target(struct reader *reader);

#endif
