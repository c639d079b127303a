/* Which enumerator each symbol in the data means. */
#ifndef CTD_SYMBOL_PAIRS_H
#define CTD_SYMBOL_PAIRS_H

#include "arrow/schema/fields.h"
#include "core/rule/rule.h"

/* Sets `paired` in each enum of the tree. A field's own symbols serve for the rest, unless
 * `is_checked`: the compiler has then compared the two enums, and no other symbol is right. */
void ctd_pair_symbols(struct ctd_field *field, const struct ctd_table *data,
                      const struct ctd_rule *rule, bool is_checked);

/* NULL if the symbol means none. */
static inline const struct ctd_member *ctd_enumerator_meant(const struct ctd_field *field,
                                                            const char *symbol, size_t length)
{
    const struct ctd_member *paired =
        field->paired.count ? ctd_map_get(&field->paired, symbol, length) : NULL;
    return paired ? paired : ctd_map_get(&field->enumerators, symbol, length);
}

#endif
