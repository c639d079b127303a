/* A flat copy of a schema that the comparer has accepted. A schema that differs from it in nothing
 * that the comparer looks at must pass too, and a direct walk can tell so much sooner. */
#ifndef CTD_ACCEPTED_H
#define CTD_ACCEPTED_H

#include "core/base/arena.h"

#include <ctdc/arrow.h>

struct ctd_accepted;

/* What can make a difference to the comparer, under the rule in question. */
struct ctd_minded {
    bool order;
    bool letter_case;
    bool field_nulls;
    bool element_nulls;
};

const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                      const struct ctd_minded *minded);

/* False proves nothing. */
bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema);

#endif
