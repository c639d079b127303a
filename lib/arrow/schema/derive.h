/* The Arrow schema of a tree of fields. */
#ifndef CTD_DERIVE_H
#define CTD_DERIVE_H

#include "arrow/schema/fields.h"

#include <ctdc/arrow.h>

/* If memory runs out it unwinds through `scratch`, and leaves a `*schema` that is released or can
 * be. */
void ctd_derive_schema(struct ctd_arena *scratch, const struct ctd_field *field,
                       struct ArrowSchema *schema);

/* Bytes have an element in C, but no child in Arrow. */
static inline uint32_t ctd_arrow_child_count(const struct ctd_field *field)
{
    return field->format.storage >= CTD_STORED_AS_LIST ? field->child_count : 0;
}

#endif
