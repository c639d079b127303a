/* Fields: the contract's side of a plan, as a tree that says where each value lies in memory and
 * which Arrow format stands for it. Deriving a schema, reading and writing all walk this tree. */
#ifndef CTD_FIELDS_H
#define CTD_FIELDS_H

#include "arrow/schema/spots.h"
#include "arrow/schema/formats.h"
#include "core/base/json_words.h"
#include "core/base/map.h"
#include "core/compare/common/plan.h"

#include <ctdc/runtime.h>

/* A flag to test, or a pointer to follow, on the way to a value. */
struct ctd_hop {
    struct ctd_spot spot; /* of a pointer, only the offset */
    bool is_pointer;
    bool may_stop;  /* here the value can be absent */
    bool is_shared; /* an earlier field has the same flag */
    size_t target_size;
    size_t target_align;
};

/* Offsets count from the struct or element that holds the field, or from the last pointer. */
struct ctd_field {
    const char *name;
    const char *path;
    const struct ctd_plan *plan; /* NULL if nothing feeds it; then it has no children */
    const struct ctd_table *table;
    const struct ctd_type *type;
    const struct ctd_member *member; /* NULL for an element */
    const struct ctd_field *map;     /* of which this is the entry, or NULL */
    enum ctd_form form;              /* never CTD_FORM_CHAR */
    struct ctd_format format;
    const struct ctd_field_rules *rules; /* NULL if it has none */
    unsigned json; /* enum ctd_json_word, of its member or of the one that holds it */
    bool is_optional;
    bool can_be_absent; /* it has a flag or a null pointer to say so */

    struct ctd_hop *hops;
    uint32_t hop_count;
    struct ctd_spot spot; /* of any but a number, only the offset */

    struct ctd_int128 limit;    /* of a decimal or a time of day, the least that is too large */
    struct ctd_map enumerators; /* from symbols, and unless `json` whole names, to members */
    struct ctd_map paired;      /* the same from the producer's symbols, which come first */
    const char **symbols;

    /* A string, list or map. */
    bool is_array;
    bool is_nullable; /* a null pointer means absent */
    bool is_counted;
    bool shares_count; /* with an earlier field */
    struct ctd_spot count;
    size_t stride;
    size_t align;

    /* Of a struct, its fields. Of a list, the element; of a map, the entry. */
    struct ctd_field *children;
    uint32_t child_count;
};

/* Fails where Arrow has no type for a field, or where the plan pairs values that do not match. */
ctdc_status ctd_fields_of_plan(struct ctd_arena *arena, const struct ctd_shape *contract,
                               const struct ctd_table *producer, const struct ctd_plan *plan,
                               struct ctd_field *root, ctdc_report **report);

/* Tells of each CTDC_UNCHECKED in a tree, also of the fields that it ignores. The path is NULL for
 * the root. */
typedef void ctd_unchecked_fn(const char *path, const char *words);
void ctd_list_unchecked(struct ctd_arena *arena, const struct ctd_field *field,
                        ctd_unchecked_fn *tell);

/* Fails unless structs of this type can exist in this program. */
ctdc_status ctd_require_native(const struct ctd_field *root, ctdc_report **report);

/* Whether a number's bytes can be copied to or from its format, with nothing to check. */
static inline bool ctd_field_is_verbatim(const struct ctd_field *field)
{
    return field->format.storage == CTD_STORED_FIXED &&
           field->spot.plain_size == field->format.width && !field->limit.low;
}

/* Bytes have an element in C, but no child in Arrow. */
static inline uint32_t ctd_arrow_child_count(const struct ctd_field *field)
{
    return field->format.storage >= CTD_STORED_AS_LIST ? field->child_count : 0;
}

/* Whether all that stands before the value is a byte of its own that says if it is there. */
static inline bool ctd_field_has_plain_flag(const struct ctd_field *field)
{
    return field->hop_count == 1 && field->hops->spot.plain_size == 1 && !field->hops->is_shared &&
           field->is_optional;
}

/* Moves `*base` past the hops. Returns NULL, or the hop at which the value turns out to be missing.
 */
static inline const struct ctd_hop *ctd_follow_hops(const struct ctd_field *field,
                                                    const char **base)
{
    for (uint32_t i = 0; i < field->hop_count; i++) {
        const struct ctd_hop *hop = &field->hops[i];
        if (hop->is_pointer)
            *base = ctd_load_pointer(*base + hop->spot.offset);
        if (hop->is_pointer ? !*base : !ctd_spot_load(&hop->spot, *base))
            return hop;
    }
    return NULL;
}

/* The symbol of the first enumerator that has this value, or NULL. */
const char *ctd_enumerator_symbol(const struct ctd_field *field, struct ctd_integer value);

#endif
