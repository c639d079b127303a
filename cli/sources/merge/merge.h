/* Merges the types and declarations of many translation units into one unit. */
#ifndef CLI_MERGE_H
#define CLI_MERGE_H

#include "cli/sources/unit.h"

/* One translation unit. The origin of each declaration is a `struct source_place`. */
struct merge_part {
    const struct ctd_interface *interface;
    const struct source_place *type_places;
    const struct source_place *member_places;
};

/* For FOR_EACH. */
struct declarations {
    struct ctd_declaration **items;
    uint32_t count;
};

static inline struct declarations declarations_of(const struct ctd_interface *interface)
{
    return (struct declarations){interface->declarations, interface->count};
}

/* One meaning of a name. */
struct variant {
    struct ctd_declaration declaration; /* its type is of the merged table */
    struct source_place place;
    uint32_t part; /* the first that has it, counting from 0 */
    struct variant *next;
    struct variant *next_name; /* of the first variant of a name */
};

struct merge {
    struct ctd_builder builder;
    struct source_place *type_places;
    struct source_place *member_places;
    uint32_t type_places_capacity;
    uint32_t member_places_capacity;
    struct ctd_map types; /* by all that they say */
    struct ctd_map names;
    struct ctd_map macros;
    struct variant *first; /* the names are in the order in which they came */
    struct variant **last;
    uint32_t part_count;
    struct ctd_map ambiguities; /* these two become the unit's */
    struct words caveats;
};

struct merge *new_merge(void);

/* Adds each type of a part, and returns what it has become. That array is in the arena of the
 * part's interface. Nothing of the part is kept but its paths. */
const uint32_t *merge_types(struct merge *merge, const struct merge_part *part);

/* Adds a declaration of the part that was added last, whose types became `merged`. */
void merge_declaration(struct merge *merge, const struct ctd_declaration *declaration,
                       const uint32_t *merged);

/* Adds the types of a part, and all its declarations. */
void merge_all(struct merge *merge, const struct merge_part *part);

/* Whether the variant is a struct, union or enum whose members are known. */
bool is_definition(const struct merge *merge, const struct variant *variant);

/* Gets the first variant of a name, and returns the one to keep, or NULL. */
typedef const struct variant *variant_choice(void *context, const struct variant *first);
struct unit *finish_merge(struct merge *merge, variant_choice *choose, void *context);

/* With a merge as the context: the first definition, or else `first`. */
variant_choice first_definition;

/* How one definition differs from another, as a lock of either would find. With `*is_reversed`, the
 * two have changed sides in the report. */
struct ctd_report compare_variants(const struct merge *merge, const struct variant *producer,
                                   const struct variant *contract, bool *is_reversed);

bool variants_differ(const struct merge *merge, const struct variant *left,
                     const struct variant *right);

bool are_from_one_place(const struct variant *left, const struct variant *right);

/* Notes why their name is to stand for nothing. `is_missed` says that a lock would have held it. */
void note_ambiguity(struct merge *merge, const struct variant *first, const struct variant *second,
                    bool is_missed);

#endif
