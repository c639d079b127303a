/* The members of structs, unions and enums. */
#ifndef CLI_DWARF_FIELDS_H
#define CLI_DWARF_FIELDS_H

#include "cli/sources/dwarf/reader.h"

/* Gives members to each type that has been read, and to those that the members bring in. */
void read_bodies(struct reader *reader);

#endif
