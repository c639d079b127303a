/* An ArrowSchema as a shape, for the comparer. */
#ifndef CTD_SCHEMA_SHAPE_H
#define CTD_SCHEMA_SHAPE_H

#include "core/shape/shape.h"

#include <ctdc/arrow.h>

/* In a column's metadata: the enum that its symbols are of, as shape text. */
#define CTD_ENUM_KEY "ctdc.enum"

/* How deep a schema or a member type may nest. Arrow's own readers stop at 64. */
#define CTD_MAX_NESTING 128

/* Each struct gets a type of its own, with a member for each child, in order; the root's come
 * first. The shape keeps nothing of the schema. It fails if the schema breaks Arrow's
 * specification. */
ctdc_status ctd_shape_of_schema(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                struct ctd_shape *shape, ctdc_report **report);

/* In bytes. */
size_t ctd_metadata_size(const char *metadata);

#endif
