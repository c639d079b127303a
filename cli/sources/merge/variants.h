/* Whether two meanings of one name are the same type. */
#ifndef CLI_MERGE_VARIANTS_H
#define CLI_MERGE_VARIANTS_H

#include "cli/sources/merge/merge.h"

/* How one definition differs from another, as a lock of either would find. With `*is_reversed`, the
 * two have changed sides in the report. */
struct ctd_report compare_variants(const struct merge *merge, const struct variant *producer,
                                   const struct variant *contract, bool *is_reversed);

bool variants_differ(const struct merge *merge, const struct variant *left,
                     const struct variant *right);

bool are_from_one_place(const struct variant *left, const struct variant *right);

/* Notes why their name is to stand for nothing. `is_missed` says that a lock would have held it. */
void note_ambiguity(struct merge *merge, const struct variant *first, const struct variant *second,
                    bool is_missed);

#endif
