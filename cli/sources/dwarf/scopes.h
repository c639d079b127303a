/* The names of entries, with the namespaces and classes around them. */
#ifndef CLI_DWARF_SCOPES_H
#define CLI_DWARF_SCOPES_H

#include "cli/sources/dwarf/reader.h"

/* The entry's plain name after those of its namespaces; or NULL. */
const char *scoped_name(struct reader *reader, Dwarf_Die *entry);

/* In C++, with its classes and template arguments too, as the demangler has it. */
const char *full_name(struct reader *reader, Dwarf_Die *entry);

/* What that name starts with: "acme::Pool<int>::", or "". */
const char *full_scope(struct reader *reader, Dwarf_Die *entry);

/* The class that declares a method or a static member. False if it is no member. */
bool find_holder(struct reader *reader, Dwarf_Die *member, Dwarf_Die *holder);

/* A compiler may describe a class only in the unit that has its virtual table or its constructor.
 * This looks for the class of a declaration in all the units of the object. */
bool find_definition(struct reader *reader, Dwarf_Die *declaration, Dwarf_Die *definition);

#endif
