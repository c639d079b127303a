/* What the parts that read one compilation unit share. Other code uses visitor.h.
 *
 * An *entry* is one of DWARF's records, a DIE. Nothing in one is trusted. */
#ifndef CLI_DWARF_READER_H
#define CLI_DWARF_READER_H

#include "cli/sources/elf/object.h"
#include "cli/sources/unit.h"
#include "core/base/text.h"

#include <dwarf.h>

enum language {
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_RUST,
    LANGUAGE_FORTRAN,
    LANGUAGE_GO,
};

/* A type, with what its typedefs and qualifiers add. */
struct use {
    uint32_t type;
    uint32_t marks;
    uint32_t spelling; /* a link to the typedef by which it is written */
};

/* What the reader knows of a type besides its shape. */
struct type_facts {
    Dwarf_Die body;        /* where its members are; `addr` is NULL if it has none */
    Dwarf_Die declaration; /* of a class that has no body here */
    bool is_read;
    bool lends_tail; /* to a class that derives from it */
    struct source_place place;
    const char *tag;    /* with its keyword, if the type can be found by it */
    bool is_unlockable; /* the plugin would make another shape of it, or none */
};

struct reader {
    struct ctd_arena *arena;
    const struct object *object;
    enum language language;
    const char *producer;
    const char *folder; /* that it was compiled in */
    uint8_t address_size;
    bool wants_local_externs; /* which takes a walk through every function */
    bool wants_interface;     /* with typedefs, and classes by their full names */
    struct ctd_builder builder;
    struct type_facts *facts; /* for each type */
    uint32_t facts_capacity;
    struct source_place *member_places;
    uint32_t member_places_capacity;
    struct ctd_map uses;    /* from the address of an entry */
    struct ctd_map scopes;  /* likewise */
    struct ctd_map classes; /* likewise */
    struct ctd_map
        *definitions; /* of the classes of all units, by name; it has no arena until it is filled */
    uint32_t void_type;
    unsigned depth;
    struct ctd_map *paths; /* of all units */
    /* The table of files that was last asked for. */
    Dwarf_CU *files_owner;
    Dwarf_Files *files;
    struct source_place *file_places;
    size_t file_count;
};

_Noreturn void fail_as_damaged(const struct reader *reader, const char *what);

/* Brackets each step of a walk that recurses. */
void descend(struct reader *reader);
void ascend(struct reader *reader);

/* A map whose keys are addresses. `remember` returns false if it has that one already. */
bool remember(struct ctd_map *map, const void *address, void *value);
void *recall(const struct ctd_map *map, const void *address);

bool first_child(const struct reader *reader, Dwarf_Die *parent, Dwarf_Die *child);
bool next_sibling(const struct reader *reader, Dwarf_Die *entry);

#define FOR_EACH_CHILD(reader, parent, child)                                                      \
    for (bool more = first_child(reader, parent, child); more; more = next_sibling(reader, child))

/* These return false, or NULL, if the entry lacks the attribute. A number must be a constant. */
bool number_of(Dwarf_Die *entry, unsigned attribute, uint64_t *number);
bool has_flag(Dwarf_Die *entry, unsigned attribute);
const char *text_of(const struct reader *reader, Dwarf_Die *entry, unsigned attribute);
bool follow(const struct reader *reader, Dwarf_Die *entry, unsigned attribute, Dwarf_Die *target);

/* `name` as an identifier that is safe in a lock, and so in C source. */
const char *plain_name(const struct reader *reader, const char *name);

const char *linkage_name(const struct reader *reader, Dwarf_Die *entry);

static inline bool is_record_tag(int tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_table_pointer(const struct reader *reader, Dwarf_Die *field);

struct source_place place_of(struct reader *reader, Dwarf_Die *entry);

uint32_t add_type(struct reader *reader, enum ctd_kind kind, uint64_t size);
uint32_t add_member(struct reader *reader, const char *name, uint32_t type,
                    struct source_place place);
uint32_t add_name(struct reader *reader, const char *name);

/* Makes `type` one that ctdc cannot model, and returns it. */
uint32_t refuse_type(struct reader *reader, uint32_t type, const char *what);

#endif
