/* The interface that a section of a lock holds. doc/lock-format.md has the grammar. */
#ifndef CTD_LOCKED_INTERFACE_H
#define CTD_LOCKED_INTERFACE_H

#include "core/interface/model/idiom.h"
#include "core/lock/section.h"

struct ctd_locked_interface {
    const struct ctd_lock_section *section;
    struct ctd_builder builder;
    struct ctd_interface interface;
    struct ctd_idioms idioms;
    enum ctd_impact fails_on; /* the least that does */
};

/* Parses all of the section, which must outlive `locked`. */
bool ctd_locked_interface_read(struct ctd_arena *arena, const struct ctd_lock_section *section,
                               struct ctd_locked_interface *locked, struct ctd_lock_error *error);

/* The block of declarations, in their order; or an empty entry and a problem. An enumerator whose
 * enum has an entry is left to that. */
struct ctd_lock_entry ctd_declarations_write(const struct ctd_lock_writer *lock,
                                             const struct ctd_interface *interface,
                                             const char **problem);

/* The block CTD_IDIOMS or CTD_INFERRED. */
struct ctd_lock_entry ctd_idioms_write(struct ctd_arena *arena, const struct ctd_idioms *idioms,
                                       enum ctd_block block);

#endif
