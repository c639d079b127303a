/* Go's linker describes a whole program, of which only the programmer's own types can mirror C's.
 */
#ifndef CLI_DWARF_GO_H
#define CLI_DWARF_GO_H

#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/dwarf/reader.h"

/* Reads a struct or declares a constant, unless Go's own library has it. Passes over all else. */
void read_go_entry(struct reader *reader, Dwarf_Die *entry, struct ctd_interface *interface);

#endif
