/* Compares what the value rules of two fields promise. */
#ifndef CTD_PROMISES_H
#define CTD_PROMISES_H

#include "core/compare/common/comparer.h"

/* So that most checks pay nothing. The values of data are checked as they move. */
static inline bool ctd_may_have_promises(const struct ctd_comparer *comparer)
{
    return comparer->tables[CTD_CONTRACT]->note_count && !comparer->check->is_data &&
           !comparer->tables[CTD_PRODUCER]->lacks_marks;
}

void ctd_compare_promises(struct ctd_comparer *comparer, const struct ctd_site *site,
                          const struct ctd_value values[2]);

#endif
