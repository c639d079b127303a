/* Opens one entry of a lock, and checks a type against it. */
#ifndef CTD_LOCK_ENTRY_H
#define CTD_LOCK_ENTRY_H

#include "core/compare/compare.h"
#include "core/lock/section.h"

struct ctd_locked_type {
    const struct ctd_lock_entry *text;
    struct ctd_shape shape;
    struct ctd_rule rule;
    bool is_portable;
    bool is_reviewed; /* its rule is CTD_INTERFACE_RULE, for which `layout` stands here */
};

/* Parses the entry and its rule. Any other type that it names is opaque. */
bool ctd_lock_open_entry(struct ctd_arena *arena, const struct ctd_lock_section *section,
                         const struct ctd_lock_entry *entry, struct ctd_locked_type *locked,
                         struct ctd_lock_error *error);

/* `has_name` and `context` are those of struct ctd_check. */
struct ctd_result ctd_lock_check(struct ctd_arena *arena, const struct ctd_locked_type *locked,
                                 const struct ctd_shape *producer,
                                 bool (*has_name)(void *context, uint32_t type, const char *name),
                                 void *context);

#endif
