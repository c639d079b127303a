/* What the parts that read one compilation unit share. Other code uses visitor.h.
 *
 * An *entry* is one of DWARF's records, a DIE. Nothing in one is trusted. */
#ifndef CLI_DWARF_READER_H
#define CLI_DWARF_READER_H

#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/elf/object.h"
#include "core/base/text.h"

#include <dwarf.h>

/* The first type of each unit. */
#define VOID_TYPE 0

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
    /* Of the classes of all units, by name. It has no arena until it is filled. */
    struct ctd_map *definitions;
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

/* Moves to the next one; start from `{0}`. False after the last. */
bool next_child(const struct reader *reader, Dwarf_Die *parent, Dwarf_Die *child);

/* These return false, or NULL, if the entry lacks the attribute. A number must be a constant. */
bool number_of(Dwarf_Die *entry, unsigned attribute, uint64_t *number);
bool has_flag(Dwarf_Die *entry, unsigned attribute);
const char *text_of(const struct reader *reader, Dwarf_Die *entry, unsigned attribute);
bool follow(const struct reader *reader, Dwarf_Die *entry, unsigned attribute, Dwarf_Die *target);

uint64_t number_or(Dwarf_Die *entry, unsigned attribute, uint64_t otherwise);

/* The last step of an expression, or NULL. It must be the only one if `is_alone`. */
const Dwarf_Op *last_step_of(Dwarf_Die *entry, unsigned attribute, bool is_alone);

/* `name` as an identifier that is safe in a lock, and so in C source. */
const char *plain_name(const struct reader *reader, const char *name);

const char *linkage_name(const struct reader *reader, Dwarf_Die *entry);

/* `text` may be NULL. */
static inline bool starts_with(const char *text, const char *start)
{
    return text && !strncmp(text, start, strlen(start));
}

static inline bool is_record_tag(int tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_table_pointer(const struct reader *reader, Dwarf_Die *field);

struct source_place place_of(struct reader *reader, Dwarf_Die *entry);

/* Fails the command if it is too large. */
uint64_t checked_size(const struct reader *reader, uint64_t size);

/* The type gets no target. */
uint32_t add_type(struct reader *reader, struct ctd_type type);
uint32_t add_name(struct reader *reader, const char *name);

/* Returns it, until the next is added. */
struct ctd_member *add_member(struct reader *reader, const char *name, uint32_t type,
                              struct source_place place);

/* Makes `type` one that ctdc cannot model, or adds such a type. */
void refuse_type(struct reader *reader, uint32_t type, const char *what);
uint32_t add_refused(struct reader *reader, uint64_t size, const char *what);

enum detail {
    DESCRIBES_NOTHING,
    DESCRIBES_ONLY_NAMES, /* as under -g1, where every function looks like `void f()` */
    DESCRIBES_TYPES,
};

/* Reads a whole unit, and fills in its `part` and `is_unlockable`. */
enum detail read_declarations(struct reader *reader, Dwarf_Die *root, struct compiled *unit);

#endif
