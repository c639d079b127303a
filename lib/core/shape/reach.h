/* What a shape reaches, and by which path. */
#ifndef CTD_REACH_H
#define CTD_REACH_H

#include "core/shape/shape.h"

/* Every type that the shape reaches, its own first. */
const uint32_t *ctd_reached_types(struct ctd_arena *arena, const struct ctd_shape *shape,
                                  uint32_t *count);

/* NULL, or words that name, with its path, a type in the shape that ctdc cannot model. A field
 * marked CTDC_IGNORE may be of such a type. */
const char *ctd_unsupported_part(struct ctd_arena *arena, const struct ctd_shape *shape);

#endif
