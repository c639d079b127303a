/* Two paired fields that share storage on one side must share it on the other. */
#ifndef CTD_SHARED_STORAGE_H
#define CTD_SHARED_STORAGE_H

#include "core/compare/common/pairing.h"

void ctd_compare_shared_storage(struct ctd_comparer *comparer, const struct ctd_pairing *pairing);

#endif
