/* Reads the compilation units of binaries, one at a time. */
#ifndef CLI_DWARF_VISITOR_H
#define CLI_DWARF_VISITOR_H

#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/elf/object.h"

struct compiled_visitor {
    struct ctd_arena *arena; /* for the units; if it is NULL, each lasts only for its visit */
    /* If it is NULL, the context is a merge, to which all of each unit is added. */
    void (*visit)(void *context, const struct object *object, const struct compiled *unit);
    void *context;
    void (*meet)(void *context, const struct object *object); /* before its units; may be NULL */
    struct words undescribed;         /* the objects and units that have code but no types */
    struct words abridged;            /* the units that were compiled to leave out some structs */
    struct words undescribed_symbols; /* that objects with debug information export */
    struct ctd_map described_symbols; /* of the object that is being visited */
    struct ctd_map definitions;       /* of its classes */
    bool wants_local_externs;
    bool wants_interface;
    bool lacks_imports; /* some unit does not declare all that it uses */
    uint32_t count;     /* of those that were visited */
    const char *target;
    struct ctd_map paths;
};

/* Visits the units of one object. Fails the command on damage, or if the targets differ. */
void visit_units_of(struct compiled_visitor *visitor, const struct object *object);

/* Visits those of the files. Fails the command also if a file has code, but describes no types. */
void visit_units(struct compiled_visitor *visitor, const struct words *files);

/* Names what was passed over, in words that can follow a colon. Of the symbols, only `symbols`. */
struct words gaps_of(const struct compiled_visitor *visitor, const struct words *symbols);

/* The same for classes that are only declared, with the cure. */
const char *undescribed_classes_text(const struct words *classes);

#endif
