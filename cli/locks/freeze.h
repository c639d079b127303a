/* Turns the selected types of a unit into a section of a lock. */
#ifndef CLI_FREEZE_H
#define CLI_FREEZE_H

#include "cli/locks/selection.h"

struct freezing {
    const struct unit *unit;
    const char *target;
    const struct stored_lock *old;   /* whose rules are kept; may be NULL */
    const struct ctd_rule *new_rule; /* --policy, or NULL */
    bool is_rule_recorded;           /* by an earlier run, so its paths may well name nothing new */
    /* In an interface, a type with no rule of its own is reviewed. This gets each that no entry can
     * hold, with the cause. NULL in a lock of types. */
    struct words *left_out;
    const enum holding *holdings; /* for each type of the unit; or NULL */
};

struct ctd_lock_writer lock_writer(const struct freezing *freezing,
                                   const struct selection *selection);

/* Prints what keeps a type from passing its own rule, such as `no_padding`, and says so. */
enum exit_code freeze(const struct freezing *freezing, const struct selection *selection,
                      struct ctd_lock_section *section);

/* What a section that is made from a binary says of where its types came from. */
struct ctd_lock_entry origins_block(const struct unit *unit, const struct selection *selection);

#endif
