/* Tagged unions. A field whose flag is an enum is an *arm*, and that enum is its *tag*. The arm is
 * present when the tag holds the enumerator that is named after it, as KIND_USER_ID is after
 * `user_id`. So a shape stores nothing for an arm but its flag. */
#ifndef CTD_ARMS_H
#define CTD_ARMS_H

#include "core/shape/shape.h"

/* `flag` is a member, or CTD_NONE. */
static inline bool ctd_is_tag(const struct ctd_table *table, uint32_t flag)
{
    return flag != CTD_NONE && table->types[table->members[flag].type].kind == CTD_ENUM;
}

/* The enumerator of the member `tag` that selects the member `arm`, else CTD_NONE. */
uint32_t ctd_arm_enumerator(const struct ctd_table *table, uint32_t arm, uint32_t tag);

/* Whether `tag` can say that no arm is set: it has an enumerator 0 that selects no field. */
bool ctd_may_have_no_arm(const struct ctd_table *table, const struct ctd_type *record,
                         uint32_t tag);

#endif
