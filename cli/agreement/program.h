/* The units of a program, and which of them uses what of which. */
#ifndef CLI_AGREEMENT_PROGRAM_H
#define CLI_AGREEMENT_PROGRAM_H

#include "cli/agreement/crossing.h"
#include "cli/sources/dwarf/visitor.h"

/* An object, or a file that is already linked. */
struct component {
    const char *name;
    bool is_linked;
    struct linkage linkage;
    struct ctd_map definitions; /* by symbol, also of those that it does not export */
};

struct program_unit {
    const char *name; /* "send.o", or "libacme.so(send.c)" */
    const struct compiled *compiled;
    struct component *component;
    uint32_t index;
};

struct linked_program {
    struct compiled_visitor visitor;
    struct program_unit **units;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map exports;      /* the definition that the linker would take for each symbol */
    struct ctd_map passed_types; /* by name, a definition whose prototype has that type */
};

void load_program(struct linked_program *program, const struct words *files);

/* For each unit, what passes between it and `user`; or NULL. Sets `*is_whole` to whether the
 * prototypes by which `user` calls them are all known. */
struct crossing **find_crossings(const struct linked_program *program,
                                 const struct program_unit *user, struct ctd_arena *arena,
                                 bool *is_whole);

#endif
