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
    struct ctd_map imports;     /* by name, the elf_symbol of each that it wants */
    struct ctd_exports exports; /* of a library */
    struct component *next;
};

struct program_unit {
    const char *name; /* "send.o", or "libacme.so(send.c)" */
    const struct compiled *compiled;
    struct component *component;
    uint32_t index;
};

static inline struct declarations declarations_in(const struct program_unit *unit)
{
    return declarations_of(unit->compiled->part.interface);
}

struct linked_program {
    struct compiled_visitor visitor;
    struct component *components; /* also those with no debug information */
    struct component *last_component;
    struct ctd_map suppliers; /* the first component that exports each symbol to a linker */
    struct program_unit **units;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map exports;      /* the definition that the linker would take for each symbol */
    struct ctd_map passed_types; /* by name, a definition whose prototype has that type */
};

void load_program(struct linked_program *program, const struct words *files);

/* What the linker, or for a linked file the loader, gives `user` for one of its symbols. */
struct supply {
    const struct component *component; /* or NULL */
    const char *symbol;                /* with its version, if that is an old one */
};
struct supply bind_import(const struct linked_program *program, const struct component *user,
                          const struct elf_symbol *import);

/* For each unit, what passes between it and `user`; or NULL. Sets `*is_whole` to whether the
 * prototypes by which `user` calls them are all known. */
struct crossing **find_crossings(const struct linked_program *program,
                                 const struct program_unit *user, struct ctd_arena *arena,
                                 bool *is_whole);

/* The symbols that the program uses, and that no file of it defines. */
struct missing {
    struct disagreements lacked; /* by the library that was to have them */
    struct words unplaced;       /* the others, but for the system's */
};

struct missing find_missing(const struct linked_program *program);

#endif
