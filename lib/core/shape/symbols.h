/* What enumerators are called outside C: in schemas and in data. */
#ifndef CTD_SYMBOLS_H
#define CTD_SYMBOLS_H

#include "core/base/number.h"
#include "core/shape/shape.h"

/* "ORDER_STATUS_" for the tag "order_status" or "OrderStatus". */
const char *ctd_enumerator_prefix(struct ctd_arena *arena, const char *tag);

/* One for each enumerator: its name, less the prefix that the enum's own name spells. */
const char **ctd_enum_symbols(struct ctd_arena *arena, const struct ctd_table *table,
                              const struct ctd_type *type);

/* The first enumerator with this value, which gives the value its symbol; else CTD_NONE. */
uint32_t ctd_enumerator_with_value(const struct ctd_table *table, const struct ctd_type *type,
                                   struct ctd_integer value);

#endif
