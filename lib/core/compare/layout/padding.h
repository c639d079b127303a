/* The option `no_padding`. */
#ifndef CTD_PADDING_H
#define CTD_PADDING_H

#include "core/compare/common/comparer.h"

/* Reports the implicit padding in a type of the producer, and in all that it embeds. */
void ctd_refuse_padding(struct ctd_comparer *comparer, const struct ctd_site *site, uint32_t type);

#endif
