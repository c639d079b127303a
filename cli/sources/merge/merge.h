/* Merges the types and declarations of many translation units into one unit. */
#ifndef CLI_MERGE_H
#define CLI_MERGE_H

#include "cli/sources/unit.h"
#include "core/interface/model/interface.h"

/* One translation unit. The origin of each declaration is a `struct source_place`. */
struct merge_part {
    const struct ctd_interface *interface;
    const struct source_place *type_places;
    const struct source_place *member_places;
};

/* One meaning of a name. */
struct variant {
    struct ctd_declaration declaration; /* its type is of the merged table */
    struct source_place place;
    uint32_t part; /* the first that has it, counting from 0 */
    struct variant *next;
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
    struct variant **variants; /* the first of each name, in the order in which they came */
    uint32_t count;
    uint32_t capacity;
    uint32_t part_count;
    struct ctd_map ambiguities; /* these two become the unit's */
    struct words caveats;
};

void merge_init(struct merge *merge);

/* Adds each type of a part, and returns what it has become. That array is in `scratch`. Nothing
 * of the part is kept but its paths. */
const uint32_t *merge_types(struct merge *merge, const struct merge_part *part,
                            struct ctd_arena *scratch);

/* Adds a declaration of the part that was added last, whose types became `merged`. */
struct variant *merge_declaration(struct merge *merge, const struct ctd_declaration *declaration,
                                  const uint32_t *merged);

/* Whether the variant is a struct, union or enum whose members are known. */
bool is_definition(const struct merge *merge, const struct variant *variant);

/* `choose` gets the first variant of each name, and returns the one to keep, or NULL. */
struct unit *finish_merge(struct merge *merge,
                          const struct variant *(*choose)(void *context,
                                                          const struct variant *first),
                          void *context);

#endif
