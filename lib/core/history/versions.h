/* Versions: the layouts that a type has had, each under its number. They are one block of a
 * section. Each is an entry that writes out all that its type embeds, and so needs no other. */
#ifndef CTD_VERSIONS_H
#define CTD_VERSIONS_H

#include "core/lock/section.h"

struct ctd_version {
    uint64_t number;
    struct ctd_lock_entry entry;
};

/* Sorted by name, and then by number. */
struct ctd_versions {
    struct ctd_version *items;
    uint32_t count;
    uint32_t capacity;
};

/* Finds the entries, without parsing them. A section may have none. */
bool ctd_versions_read(struct ctd_arena *arena, const struct ctd_lock_section *section,
                       struct ctd_versions *versions, struct ctd_lock_error *error);

/* The block has no start if there are no versions. */
struct ctd_lock_entry ctd_versions_write(struct ctd_arena *arena,
                                         const struct ctd_versions *versions);

/* The part of `versions` that is one type's. Any keyword finds a tag. */
struct ctd_versions ctd_versions_of(const struct ctd_versions *versions, const char *name);

/* Among one type's; NULL if it has no such number. */
struct ctd_version *ctd_find_version(const struct ctd_versions *own, uint64_t number);

/* Adds a version, or replaces the one of its name and number. */
void ctd_put_version(struct ctd_arena *arena, struct ctd_versions *versions,
                     struct ctd_version version);

/* "1, 2 and 5", for one type's. */
const char *ctd_version_numbers(struct ctd_arena *arena, const struct ctd_versions *own);

#endif
