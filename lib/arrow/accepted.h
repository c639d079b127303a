/* A flat copy of a schema that the comparer has accepted. A schema that differs from it in nothing
 * that the comparer looks at must pass too, and a direct walk can tell so much sooner. */
#ifndef CTD_ACCEPTED_H
#define CTD_ACCEPTED_H

#include "core/arena.h"

#include <ctdc/arrow.h>

struct ctd_accepted;

/* The two flags say whether the comparer looks at the nullable flags of each. */
const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                      bool minds_fields, bool minds_elements);

/* False proves nothing. */
bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema);

#endif
