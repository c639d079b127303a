/* Whether a type may have the number that it has, given the newest version on record. */
#ifndef CTD_VERDICT_H
#define CTD_VERDICT_H

#include "core/history/versions.h"
#include "core/lock/entry.h"

/* The rule of a type's first version; later ones take that of the one before. Without its option,
 * an entry would not say which fields are to be swapped. */
#define CTD_VERSION_RULE "layout, endian_typedefs"

/* Adds the version's type to `builder`, which keeps its byte order in a portable lock. */
bool ctd_open_version(struct ctd_builder *builder, const struct ctd_lock_section *section,
                      const struct ctd_version *version, struct ctd_locked_type *locked,
                      struct ctd_lock_error *error);

struct ctd_versioned_type {
    struct ctd_shape shape;
    uint64_t number;
    bool (*has_name)(void *context, uint32_t type, const char *name); /* as in struct ctd_check */
    void *context;
};

struct ctd_verdict {
    struct ctd_subject subject;
    struct ctd_report report;
    bool warns;
};

/* A higher number passes, a lower one fails, and the same one needs the same layout. Returns false
 * if the record is damaged. */
bool ctd_judge_version(struct ctd_arena *arena, const struct ctd_lock_section *section,
                       const struct ctd_version *newest, const struct ctd_versioned_type *now,
                       struct ctd_verdict *verdict, struct ctd_lock_error *error);

#endif
