/* What became of whole headers: those that are gone, and those that do not compile. */
#ifndef CLI_HEADER_FINDINGS_H
#define CLI_HEADER_FINDINGS_H

#include "cli/packages/groups.h"
#include "cli/verdict/verdict.h"

/* The compiler's words on a header that is broken or unusable. */
const char *error_of(const struct pairing *pairing, const struct tree_header *header);

void report_broken(const struct pairing *pairing, struct verdict *verdict);

/* The pair's headers that are gone, or that now compile only after others. */
void report_gone_and_dependent(const struct pairing *pairing, const struct pair *pair,
                               struct verdict *verdict);

/* One that has changed keeps a release that breaks nothing else from passing. */
void refuse_changed_unusable(const struct pairing *pairing, struct gate *gate);

void tell_of_unusable(const struct pairing *pairing);

#endif
