/* Copies chosen values of an Arrow array into a new one. */
#ifndef CTD_ADBC_COPIED_H
#define CTD_ADBC_COPIED_H

#include "adbc/base/arrays.h"
#include "adbc/base/scope.h"

/* A negative index picks a null, and so does each if the array is NULL. */
struct ctd_picks {
    const struct ArrowArray *array;
    const int64_t *indices;
    int64_t count;
};

static inline bool ctd_is_picked(struct ctd_picks picks, int64_t index)
{
    return picks.array && picks.indices[index] >= 0 &&
           !ctd_is_null_at(picks.array, picks.indices[index]);
}

/* Of structs, the same picks for any of their children; but with no array. */
struct ctd_picks ctd_picked_members(struct ctd_scope *scope, struct ctd_picks structs);

/* Whether the next takes this type, leaving aside its children. */
bool ctd_can_copy(const struct ArrowSchema *type);
struct ArrowArray *ctd_copy_values(struct ctd_scope *scope, const struct ArrowSchema *type,
                                   struct ctd_picks picks);

/* Values of any type, as the text of JSON. If `is_plain`, a string and a null are just that. */
struct ArrowArray *ctd_copy_as_json(struct ctd_scope *scope, const struct ArrowSchema *type,
                                    struct ctd_picks picks, bool is_plain);

#endif
