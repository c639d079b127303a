/* What the parts of the conversion planner share. */
#ifndef CTD_CONVERTER_H
#define CTD_CONVERTER_H

#include "core/base/map.h"
#include "core/compare/compare.h"
#include "core/convert/copy.h"
#include "core/finding/walk.h"

/* What is known of an object that a copy reads or writes. */
struct ctd_object {
    uint32_t type;
    uint32_t marks; /* qualifiers and byte order */
    uint32_t align; /* that its address is sure to have */
    bool is_bit_field;
};

struct ctd_converter {
    struct ctd_walk walk;
    const struct ctd_table *table;
    struct ctd_map in_place; /* record plans that have been judged */
    uint32_t flags;          /* of the rule */
    uint32_t copies;
    /* Plans the copy of a part. `starts` are where the steps of the plan's values begin. */
    void (*plan_copy)(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, const struct ctd_object starts[2],
                      struct ctd_copy *copy);
};

/* The object that one step leads to. */
struct ctd_object ctd_object_step(const struct ctd_table *table, struct ctd_object object,
                                  const struct ctd_step *step);

struct ctd_object ctd_object_at(const struct ctd_table *table, struct ctd_object object,
                                const struct ctd_way *way);

/* The feed's name, after those of the structs on the way to it. */
const char *ctd_feed_path(struct ctd_arena *arena, const struct ctd_table *table,
                          const struct ctd_feed *feed);

/* Whether two values with these marks have their bytes in one order, by attribute or typedef. */
bool ctd_same_order(const struct ctd_table *table, uint32_t left, uint32_t right);

/* Makes `copy` one that moves bytes as they are. With `holds_bool`, what it was still tests them.
 */
void ctd_copy_verbatim(struct ctd_converter *converter, struct ctd_copy *copy,
                       enum ctd_copy_kind kind, bool holds_bool);

bool ctd_enumerators_keep_values(const struct ctd_table *table, const struct ctd_plan *plan);

/* These plan the copy of a struct or union, and of a string, list or map. `objects` are where the
 * steps of the plan's values end. */
void ctd_plan_record_copy(struct ctd_converter *converter, const struct ctd_site *site,
                          const struct ctd_plan *plan, const struct ctd_object objects[2],
                          struct ctd_copy *copy);
void ctd_plan_sequence_copy(struct ctd_converter *converter, const struct ctd_site *site,
                            const struct ctd_plan *plan, const struct ctd_object objects[2],
                            struct ctd_copy *copy);

/* Reports why a pointer to `target` cannot be aimed at `source`. The plan's last `steps` steps lie
 * inside both. Returns whether they are different types. */
bool ctd_check_borrow(struct ctd_converter *converter, const struct ctd_site *site,
                      const struct ctd_plan *plan, uint32_t steps, struct ctd_object source,
                      struct ctd_object target);

/* Whether the source's bytes already are the destination's, counting the last `steps` steps. */
bool ctd_is_in_place(struct ctd_converter *converter, const struct ctd_plan *plan, uint32_t steps);

/* Whether a copy, whose values should have just `steps` steps, only moves bytes as they are. */
bool ctd_copies_bytes(struct ctd_converter *converter, const struct ctd_copy *copy,
                      const struct ctd_plan *plan, uint32_t steps);

/* The rules are the destination's, and the values those of `side`. NULL if there are no rules. */
const struct ctd_inspection *ctd_plan_inspection(struct ctd_converter *converter,
                                                 const struct ctd_site *site,
                                                 const struct ctd_plan *plan, enum ctd_side side);

#endif
