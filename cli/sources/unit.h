/* A translation unit: every named type of some files, and where it is declared. */
#ifndef CLI_UNIT_H
#define CLI_UNIT_H

#include "cli/base/files.h"
#include "cli/base/words.h"
#include "cli/sources/disagreement.h"
#include "core/finding/finding.h"
#include "core/interface/model/interface.h"

struct unit_name {
    const char *text; /* "struct a" or "a_t" */
    uint32_t type;
    const struct unit_name *next; /* of the same type */
};

/* Where the body of a function is, or the statement that declares a variable or a field. */
struct unit_code {
    const char *name; /* of the declaration that it is, or is a part of */
    bool is_body;
    const char *parameters; /* as "a b " */
    const char *locals;     /* likewise */
    struct source_place place;
};

enum lockability {
    LOCKABLE,
    PRIVATE,    /* so a lock takes it only if it is asked for by name */
    UNLOCKABLE, /* the plugin would make another shape of it */
};

/* One use of CTDC_VERSIONED. */
struct version_mark {
    const char *name;
    uint64_t number;
    const char *spelling; /* of the number */
    struct source_place place;
};

struct version_marks {
    struct version_mark *items;
    uint32_t count;
    uint32_t capacity;
};

struct unit {
    struct ctd_table table;
    const char *target;
    struct ctd_map names;
    const struct unit_name **names_of_type;
    struct source_place *type_places;
    struct source_place *member_places;
    struct version_marks versions;
    /* Empty unless they were asked for. The origin of each declaration is a source_place. */
    struct ctd_interface interface;
    struct ctd_map macro_values;
    struct ctd_map adopted_names; /* that a `using` brings into another namespace */
    struct unit_code *code;
    uint32_t code_count;
    uint32_t code_capacity;

    /* These are empty unless it was merged from many, as those of a binary or a build are. */
    struct ctd_map ambiguities; /* by name_key, why a name stands for no one type */
    struct words caveats;       /* what a lock of it lacks, each in words that can follow a colon */
    struct words undescribed_symbols; /* that a binary exports */
    struct disagreements disagreements;
    enum lockability *lockabilities; /* for each type */
    bool ignores_case;
};

/* One with no names yet. It has a copy of the table's head. */
struct unit *new_unit(struct ctd_arena *arena, const struct ctd_table *table);
void add_unit_name(struct unit *unit, const char *text, uint32_t type);

/* Parses what dump_files gives, and goes on using its bytes. */
struct unit *read_unit(struct ctd_arena *arena, struct contents dump);

/* Tags are filed as " a", apart from typedefs and whatever their keyword. */
const char *name_key(const char *name);

/* The complete type with this name, or CTD_NONE. Any keyword finds a tag, as in a compile. */
uint32_t find_type(const struct unit *unit, const char *name);

struct source_place locate(const struct unit *unit, struct ctd_place place);

/* A private member of C++, or what lies in a namespace such as `detail`, belongs to the interface
 * only if something public leads to it. Returns the others, by their names, and gives the trait
 * CTD_IS_DETAIL. */
struct ctd_map find_unreached(const struct unit *unit);

/* Then it has only the types that its code uses. */
static inline bool is_from_binary(const struct unit *unit)
{
    return unit->table.lacks_marks;
}

/* For ctd_check, with a unit as the context. */
bool unit_has_name(void *unit, uint32_t type, const char *name);

#endif
