/* The quick way through a pin: one walk of a schema, with no shape and no allocation. */
#ifndef CTD_RECOGNISE_H
#define CTD_RECOGNISE_H

#include "arrow/schema/accepted.h"

/* False proves nothing: the comparer must then decide. */
bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema);

#endif
